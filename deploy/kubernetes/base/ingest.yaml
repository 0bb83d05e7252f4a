# One replica only. Its volume holds the feed's cursor.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ingest
spec:
  serviceName: roles
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/component: ingest}
  template:
    metadata:
      labels: {app.kubernetes.io/component: ingest}
    spec:
      containers:
        - name: yearline
          args: [follow, --watch-list, /watch/watch-list.txt]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
          volumeMounts:
            - {name: watch, mountPath: /watch, readOnly: true}
      volumes:
        - name: watch
          configMap: {name: watch-list}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
