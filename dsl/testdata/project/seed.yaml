steps:
  - { do: http, method: POST, url: "${vars.log}", body: seed }
  - { do: compute, expr: '"ticket-" + vars.tea', save_as: ticket }
  - { do: compute, expr: '"hush-" + "hush"', save_as: token, secret: true }
