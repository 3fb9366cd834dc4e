package dev.roomyx.secret;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretCommandTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ann WITH PASSWORD '«a(PW»';",
                "create user ann identified by '«PW»';",
                "ALTER USER ann IDENTIFIED WITH caching_sha2_password BY '«PW»';",
                "requirepass «PW»",
                "curl -s -u ann:«PW» https://shop.example",
                "curl https://shop.example \\\n  --user 'ann:«a(PW»'",
                "mysql -uroot -p«PW» shop",
                "mysqldump -p«sunshine» shop",
                "sshpass -p '«PW»' ssh -p 2222 shop",
                "docker login -u ann -p «PW»",
                "redis-cli -h cache -a «PW» ping",
                "keytool -storepass «PW» -keypass «PW»",
                "machine shop.example login ann password «PW»",
                "login ann\n  password «PW»",
                "mysql -p«PW»;reboot"
            })
    void masksThePasswordOfAWellKnownCommand(String template) {
        MarkedText.assertMaskedAsUncertain(template);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run(\"CREATE USER ann PASSWORD '\"+get(12)+\"'\")",
                "run(f\"CREATE USER ann IDENTIFIED BY '{get(12)}'\")",
                "mysql -p shop2024",
                "mysql -p$DB_PASSWORD_12",
                "mysql -P330612 shop",
                "mysql shop; mkdir -pv12345",
                "docker run --name mysql -p3306:3306 mysql",
                "docker run -p 8080:8080 shop",
                "sshpass -p \"$(cat pw12)\" ssh shop",
                "curl -u ann:$TOKEN_12 https://shop.example",
                "The login or password incorrect"
            })
    void leavesOtherArgumentsAndCodeVisible(String template) {
        MarkedText.assertVisible(template);
    }
}
