#include "server.h"

#include "lib/base/base.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { SERVER_DESCRIPTOR = 3 };

static struct sockaddr_un address_in(const char *folder)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	snprintf(address.sun_path, sizeof address.sun_path, "%s/.socket", folder);
	return address;
}

static int connect_in(const char *folder)
{
	struct sockaddr_un address = address_in(folder);
	int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (server >= 0 && connect(server, (struct sockaddr *)&address, sizeof address) == 0)
		return server;
	close(server);
	return -1;
}

/* It outlives this stage, so it must hold no pipe or lock of the run's. */
static void spawn_apart(char *const *command, int listener)
{
	posix_spawn_file_actions_t files;
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_adddup2(&files, listener, SERVER_DESCRIPTOR);
	for (int stream = 0; stream < SERVER_DESCRIPTOR; stream++)
		posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
	posix_spawn_file_actions_addclosefrom_np(&files, SERVER_DESCRIPTOR + 1);
	pid_t child;
	posix_spawnp(&child, *command, &files, NULL, command, environ);
	posix_spawn_file_actions_destroy(&files);
}

/* If any of this fails there is no server, and wasm-opt is only slower. */
void server_start(const char *folder, char *const *command)
{
	int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (lock < 0 || flock(lock, LOCK_EX) || connect_in(folder) >= 0)
		return;
	struct sockaddr_un address = address_in(folder);
	unlink(address.sun_path);
	int listener = socket(AF_UNIX, SOCK_STREAM, 0);
	if (listener >= 0 && !bind(listener, (struct sockaddr *)&address, sizeof address) &&
	    !listen(listener, SOMAXCONN))
		spawn_apart(command, listener);
}

bool server_ran(const char *folder, char *const *arguments)
{
	int server = connect_in(folder);
	if (server < 0)
		return false;
	struct text request = {0};
	for (; *arguments; arguments++)
		text_add(&request, *arguments, strlen(*arguments) + 1);
	char answer;
	bool has_run =
	    send(server, request.data, request.size + 1, MSG_NOSIGNAL) > (ssize_t)request.size &&
	    read(server, &answer, 1) == 1;
	free(request.data);
	close(server);
	return has_run;
}
