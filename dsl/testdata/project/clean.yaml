steps:
  - { do: http, method: POST, url: "${vars.log}", body: "clean ${vars.ticket}" }
