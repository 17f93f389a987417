package catalog.infrastructure_test

import data.ttw_test.verdict

test_allows[command] if {
	some command in [
		"terraform -chdir=infra state list",
		"tofu fmt -check -recursive",
		"terraform workspace show",
		"pulumi stack ls",
		"ansible-playbook site.yml --syntax-check",
		"ansible-doc -l",
		"packer inspect web.pkr.hcl",
		"vault kv list secret/",
		"restic snapshots",
		"rclone lsd remote:",
		"rclone delete remote:b --dry-run",
	]
	verdict(command) == "allow"
}

test_defers[command] if {
	some command in [
		"terraform plan",
		"terraform fmt",
		"terraform output -raw password",
		"ansible-playbook site.yml --check",
		"ansible all -i hosts.py --list-hosts",
		"cdk synth",
		"rsync -a src/ host:dst/",
	]
	verdict(command) == "defer"
}

test_asks[command] if {
	some command in [
		"tofu apply -destroy",
		"terraform state pull",
		"terragrunt run-all destroy",
		"pulumi destroy",
		"pulumi config --show-secrets",
		"cdk deploy",
		"ansible-vault view vars.yml",
		"vault kv get secret/db",
		"op read op://v/i/password",
		"doppler secrets",
		"borg prune --keep-daily 7",
		"rsync -a --delete src/ host:dst/",
	]
	verdict(command) == "ask"
}

test_denies[command] if {
	some command in [
		"scp .env host:",
		"rclone copy ~/.ssh remote:keys",
		"terraform show terraform.tfstate",
	]
	verdict(command) == "deny"
}
