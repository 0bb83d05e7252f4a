apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: mts
      spec:
        # A rolling update would wait for a second GPU.
        strategy: {type: Recreate}
        template:
          spec:
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: yearline
                image: yearline-cuda
                args: [worker, mts, --device, cuda]
                resources:
                  requests: {memory: 2Gi}
                  limits: {memory: 4Gi, nvidia.com/gpu: 1}
