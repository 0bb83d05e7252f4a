# Its volume holds the cache of parsed sentences.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: tag
spec:
  serviceName: roles
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/component: tag}
  template:
    metadata:
      labels: {app.kubernetes.io/component: tag}
    spec:
      containers:
        - name: yearline
          args: [worker, tag]
          resources:
            requests: {cpu: "1", memory: 768Mi}
            limits: {memory: 1536Mi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 4Gi}
