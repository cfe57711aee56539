apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: carom
  labels:
    app.kubernetes.io/name: carom
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: carom
