# Needs yearline_consumer_lag_records as an external metric: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - on-lag.yaml
