apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: carom
  labels:
    app.kubernetes.io/name: carom
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: carom
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
