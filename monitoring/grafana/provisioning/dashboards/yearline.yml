apiVersion: 1
providers:
  - name: yearline
    type: file
    options: {path: /etc/grafana/dashboards}
