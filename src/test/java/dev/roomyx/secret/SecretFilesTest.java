package dev.roomyx.secret;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretFilesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".env",
                "app/.env.local",
                "secrets.prod.yaml",
                "kubeconfig.yaml",
                "credentials.csv",
                ".docker/config.json",
                "prod.tfvars",
                "deploy/.aws/config",
                "secrets/db_password",
                "id_ed25519",
                "Secrets.JSON.bak",
                "gcp-service-account.json"
            })
    void aFileThatIsMadeForSecretsIsKeptBackEvenIfTracked(String path) {
        assertThat(SecretFiles.holdsSecrets(path)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "credentials (1).csv",
                "dev_accessKeys.csv",
                "kubeconfig-eu1.yaml",
                "client_secret_42.apps.json",
                "credentials/prod.json",
                "config/secrets/eu/db.toml",
                "auth.json",
                ".vault_pass",
                "vault-password.txt",
                "env.production",
                "wg0.conf",
                "recovery-codes.txt",
                ".github/workflows/secret-scan.yml"
            })
    void aFileThatOnlySoundsSoIsKeptBackUntilItIsTracked(String path) {
        assertThat(SecretFiles.mayHoldSecrets(path)).isTrue();
        assertThat(SecretFiles.holdsSecrets(path)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/credentials/Pay.java",
                "secrets/rotate.sh",
                "secrets/Dockerfile",
                "secret/mapper.xml",
                "serviceaccount/auth.go",
                ".aws/deploy.py",
                "credentials.py",
                "id_rsa_tools.rb",
                ".env.example",
                "secrets.example.yaml",
                "packages/credentials/package.json",
                ".docker/app.yml",
                "tokens.json"
            })
    void sourceAndTemplatesAreNotKeptBack(String path) {
        assertThat(SecretFiles.mayHoldSecrets(path)).isFalse();
    }
}
