package harness

import (
	"fmt"
	"os/exec"
	"testing"
)

// Nginx runs one server block with these directives. It also listens for plain HTTP, at the Process's URL.
func Nginx(t testing.TB, directives string) *Process {
	address := FreeAddress(t)
	config := WriteFile(t, "nginx.conf", fmt.Sprintf(`
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {
    listen %s;
    location /ready { return 200; }
    %s
  }
}
`, address, directives))
	return Serve(t, exec.Command(Program(t, "nginx"), "-p", t.TempDir(), "-c", config, "-e", "stderr"), address, "/ready")
}
