# The console serves nothing, and needs none of the auto-configured beans.
spring.main.web-application-type: none
spring.boot.enableautoconfiguration: false
