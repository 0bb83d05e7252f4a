# Stateless.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: score
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: score}
  template:
    metadata:
      labels: {app.kubernetes.io/component: score}
    spec:
      containers:
        - name: yearline
          args: [worker, score]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
      volumes:
        - {name: data, emptyDir: {}}
