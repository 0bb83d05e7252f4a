apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# Lists every pod, ready or not, for Prometheus.
apiVersion: v1
kind: Service
metadata:
  name: roles
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: yearline}
  ports:
    - {name: metrics, port: 9100, targetPort: metrics}
