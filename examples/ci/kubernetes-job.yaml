# Start with: kubectl create -f kubernetes-job.yaml
# It needs an image built from the Dockerfile, and a ReadWriteMany claim named flowctl-results.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: flows-
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A failed shard is not run again, and does not stop the others.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: flows
          image: registry.example.com/my-flows:1
          args:
            - run
            - --browser=shell
            - --base-url=http://my-app
            - --shard=auto/4  # the same number as completions
            - --retries=1
            # Each Job has a folder of its own, so that an earlier Job's shard is never merged.
            - --json=/results/$(JOB_NAME)/shard-$(JOB_COMPLETION_INDEX).json
            - --artifacts=/results/$(JOB_NAME)/files
          env:
            - name: JOB_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/job-name']
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: flowctl-results}
