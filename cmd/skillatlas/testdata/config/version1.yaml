# Every key of format 1. Later versions of skillatlas must keep reading this file.
version: 1
sources:
  - shop
  - ~/src/tools
  - https://git.example.test/team/api.git#main
  - git@git.example.test:team/web.git
  - url: https://git.example.test/team/kit.git
    ref: 1.10
addr: 0.0.0.0:8080
token: from-the-file
behind-proxy: no
refresh: 90s
poll: yes
user: false
