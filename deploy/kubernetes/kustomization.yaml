# An overlay to edit: your images, your broker, and the components that your cluster supports.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: yearline
resources:
  - base
components:
  - gpu
  - autoscaling
images:
  - {name: yearline, newName: yearline, newTag: cpu}
  - {name: yearline-cuda, newName: yearline, newTag: cuda}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - YEARLINE_BROKER=kafka://kafka.kafka:9092
