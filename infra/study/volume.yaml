# Checkpoints, and any weights of your own. Training tasks on several nodes write to it as user 10001.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: anyray
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
