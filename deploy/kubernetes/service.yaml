apiVersion: v1
kind: Service
metadata:
  name: carom
  labels:
    app.kubernetes.io/name: carom
spec:
  selector:
    app.kubernetes.io/name: carom
  ports:
    - name: http
      port: 8080
      targetPort: http
