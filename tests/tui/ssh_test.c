/* The program through a real ssh -t, to an sshd of the test's own on loopback. */
#include "support/suite.h"

#include "base/text.h"
#include "support/tmux.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    close(listener);
    return ntohs(address.sin_port);
}

/* It stays in the test's process group, which Check kills even after a failure. */
static void start_sshd(int port)
{
    shell_ok("ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f user && "
             "echo \"[127.0.0.1]:%d $(cat host.pub)\" >known",
             port);
    /* Run by root, sshd needs an empty folder that only booting would make. */
    if (geteuid() == 0)
        shell_ok("mkdir -p /run/sshd");
    shell_ok("/usr/sbin/sshd -D -e -f /dev/null -h \"$PWD/host\" -o ListenAddress=127.0.0.1:%d "
             "-o AuthorizedKeysFile=\"$PWD/user.pub\" -o AuthenticationMethods=publickey "
             "-o StrictModes=no -o PidFile=none -o PermitUserRC=no -o DisableForwarding=yes "
             ">sshd.log 2>&1 & echo $! >sshd.pid",
             port);
    tmux_wait_for_shell("grep 'Server listening' sshd.log");
}

START_TEST(types_resizes_and_drops_the_connection)
{
    const int port = free_port();
    start_sshd(port);
    file_write("session", "trap '' HUP\n"
                          "LC_ALL=C.UTF-8 '" BUILD_DIR "/ergodic' --temp 2.125 2>>.errors\n"
                          "echo $? >status\n");
    tmux_start(80, 24,
               "echo $$ >ssh.pid; exec ssh -t -F none -p %d -i user -o IdentitiesOnly=yes "
               "-o IdentityAgent=none -o BatchMode=yes -o UserKnownHostsFile=known "
               "-o StrictHostKeyChecking=yes 127.0.0.1 \"cd $PWD && exec sh session\"",
               port);
    tmux_wait_for("2.125");
    tmux_keys("Enter 3 . 5 Enter");
    tmux_wait_for("3.500");
    tmux_keys("Right");
    tmux_wait_until_gone("3.500");

    tmux_resize(20, 3);
    tmux_wait_for("too small");
    tmux_resize(160, 45);
    ck_assert_int_gt(tmux_find("sweep").x, 80);
    tmux_wait_for_change(tmux_screen());

    shell_ok("[ ! -e status ] && kill -s KILL $(cat ssh.pid)");
    tmux_wait_for_shell("[ -s status ]");
    shell_ok("[ $(cat status) -lt 128 ] && kill $(cat sshd.pid)");
}

SUITE(ssh)
{
    tcase_add_test(tests, types_resizes_and_drops_the_connection);
}
