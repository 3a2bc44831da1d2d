env_file: gitea.env
base_url: http://localhost:${env.GITEA_PORT}
web_server:
  command: ./start.sh
  url: http://localhost:${env.GITEA_PORT}/api/healthz
  env: { GITEA_PORT: "${env.GITEA_PORT}", GITEA_PASSWORD: "${env.GITEA_PASSWORD}" }
setup: flows/shared/token.yaml
defaults:
  fail_on: [doubt, page_error, http_5xx]
  secrets: [token]
  locators:
    main: { role: main }
    issue_title: { selector: "#issue-list .issue-title" }
    issue_state: { selector: .issue-state-label }
    comment: { selector: .timeline-item.comment .render-content }
    flash: { selector: .flash-message }
    modal: { selector: .ui.modal.active }
