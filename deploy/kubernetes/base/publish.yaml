# Its volume spares a restart from reading the whole changelog.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: publish
spec:
  serviceName: roles
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/component: publish}
  template:
    metadata:
      labels: {app.kubernetes.io/component: publish}
    spec:
      containers:
        - name: yearline
          args: [worker, publish]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
