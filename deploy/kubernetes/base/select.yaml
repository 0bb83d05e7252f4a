# Its volume spares a restart from reading the whole changelog.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: select
spec:
  serviceName: roles
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/component: select}
  template:
    metadata:
      labels: {app.kubernetes.io/component: select}
    spec:
      containers:
        - name: yearline
          args: [worker, select]
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {memory: 1Gi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
