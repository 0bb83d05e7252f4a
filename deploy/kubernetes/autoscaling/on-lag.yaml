# The two roles that do the work. Workers beyond the six partitions would idle, and each change of
# size costs a rebalance, so they shrink slowly.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tag
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: tag}
  maxReplicas: 6
  behavior:
    scaleDown: {stabilizationWindowSeconds: 900}
  metrics:
    - type: External
      external:
        metric:
          name: yearline_consumer_lag_records
          selector:
            matchLabels: {role: tag}
        target: {type: AverageValue, averageValue: "100"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: select
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: select}
  maxReplicas: 6
  behavior:
    scaleDown: {stabilizationWindowSeconds: 900}
  metrics:
    - type: External
      external:
        metric:
          name: yearline_consumer_lag_records
          selector:
            matchLabels: {role: select}
        target: {type: AverageValue, averageValue: "1000"}
