package catalog.containers_test

import data.ttw_test.verdict

test_allows[command] if {
	some command in [
		"docker -H unix:///run/d.sock ps -al",
		"docker image history web",
		"docker compose -f dev.yml logs -f api",
		"docker compose config --services",
		"podman volume ls",
		"kubectl -n web get pods -o wide",
		"kubectl get secrets",
		"kubectl rollout status deploy/web",
		"kubectl apply -f k8s --dry-run=client",
		"helm template web ./chart -f values.yaml",
		"helm uninstall web --dry-run",
		"kustomize build overlays/prod",
		"docker inspect -f '{{.State.Status}}' web",
		"docker inspect -f '{{json .Config.Labels}}' web",
		"docker image inspect web",
		"docker manifest inspect ghcr.io/o/web",
		"helm status web",
		"helm install web ./chart --dry-run",
	]
	verdict(command) == "allow"
}

test_defers[command] if {
	some command in [
		"docker compose up -d --build",
		"docker run --rm alpine ls",
		"docker run --env-file .env web",
		"docker exec web ls",
		"docker rm web",
		"docker compose config",
		"docker compose down",
		"kubectl apply -f k8s --dry-run=none",
		"kubectl get pods --server https://other.example",
		"kubectl --kubeconfig ./config get pods",
		"kubectl exec web -- ls",
		"helm template web ./chart --post-renderer ./patch",
		"helm get values web",
		"kustomize build --enable-exec .",
		"docker inspect web",
		"docker inspect -f '{{json .}}' web",
		"docker inspect -f '{{json .Config}}' web",
		"docker inspect -f json web",
		"docker container inspect -f '{{.Config.Env}}' web",
		"docker service inspect web",
		"docker top web eww",
		"docker -H ssh://other.example ps",
		"docker search other.example/data",
		"kubectl get secret db -v=8",
		"kubectl describe secret ci-token",
		"kubectl apply -f secrets.yaml --dry-run=client -o yaml",
		"kubectl diff -f https://other.example/a.yaml",
		"helm status web -o yaml",
		"helm install web . --dry-run -f secrets.yaml",
		"helm template web oci://other.example/web",
		"docker compose -f oci://other.example/app ps",
	]
	verdict(command) == "defer"
}

test_asks[command] if {
	some command in [
		"docker volume rm data",
		"docker compose down -v",
		"docker-compose down --volumes",
		"docker push web",
		"docker buildx build --push .",
		"kubectl delete ns web",
		"kubectl get secret db -ojson",
		"kubectl get cm,secrets -o yaml",
		"kubectl config view --raw",
		"kubectl create token ci",
		"helm uninstall web",
		"docker exec db psql -c 'drop table t'",
	]
	verdict(command) == "ask"
}
