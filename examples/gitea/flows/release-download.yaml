desc: An asset that the API has taken can be downloaded from the releases page
steps:
  - { do: flow, file: shared/new-repo.yaml }
  - { do: http, method: POST, url: "/api/v1/repos/${vars.repo}/releases", headers: { Authorization: "${vars.token}" }, json: { tag_name: v1, name: First flush }, save_as: release }
  - do: http
    method: POST
    url: /api/v1/repos/${vars.repo}/releases/${vars.release.json.id}/assets
    headers: { Authorization: "${vars.token}" }
    multipart: { attachment: { file: ../files/prices.csv } }
  - { do: nav, url: "/${vars.repo}/releases" }
  - { do: click, role: link, name: prices.csv, expect: { download: { name: prices.csv, contains: "Sencha,9" } } }
