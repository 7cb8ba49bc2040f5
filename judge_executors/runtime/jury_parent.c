/* Makes a jury's C or C++ program its own warm parent, since a fork costs far less than a launch.
 * It talks to the judge as python_parent.py does, and likewise never sees a case itself. */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int count, char **arguments, char **environment);

enum { REQUEST = 3, FOLDER, DESCRIPTORS };

static void say(int judge, const char *format, long first, long second) {
  char text[64];
  if (write(judge, text, snprintf(text, sizeof text, format, first, second)) < 0) _exit(1);
}

static void receive(int judge, int *descriptors) {
  char byte;
  union {
    struct cmsghdr header;
    char space[CMSG_SPACE(DESCRIPTORS * sizeof(int))];
  } attached;
  struct iovec body = {&byte, 1};
  struct msghdr message;
  memset(&message, 0, sizeof message);
  message.msg_iov = &body;
  message.msg_iovlen = 1;
  message.msg_control = &attached;
  message.msg_controllen = sizeof attached;
  if (recvmsg(judge, &message, 0) <= 0) _exit(0); /* the judge has gone */
  memcpy(descriptors, CMSG_DATA(&attached.header), DESCRIPTORS * sizeof(int));
  close(judge);
}

/* Each ends in a NUL. */
static int read_arguments(int request, char ***arguments) {
  long size = lseek(request, 0, SEEK_END);
  char *text = (char *)malloc(size);
  int count = 0;
  *arguments = (char **)calloc(size + 1, sizeof(char *));
  if (pread(request, text, size, 0) != size) _exit(1);
  for (char *at = text; at < text + size; at += strlen(at) + 1) (*arguments)[count++] = at;
  return count;
}

int __wrap_main(int count, char **arguments, char **environment) {
  int judge = dup(0), descriptors[DESCRIPTORS], status;
  struct rusage usage;
  sigset_t quiet; /* each signal is a round trip to the tracer */
  sigemptyset(&quiet);
  sigaddset(&quiet, SIGCHLD);
  sigprocmask(SIG_BLOCK, &quiet, NULL);
  for (pid_t child; (child = fork());) {
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
    say(judge, "%ld %ld", status, usage.ru_maxrss);
  }
  say(judge, "%ld", getpid(), 0);
  receive(judge, descriptors);
  count = read_arguments(descriptors[REQUEST], &arguments);
  if (fchdir(descriptors[FOLDER])) _exit(1); /* which starts its clock */
  for (int at = 0; at < DESCRIPTORS; at++) {
    if (at < REQUEST) dup2(descriptors[at], at);
    close(descriptors[at]);
  }
  return __real_main(count, arguments, environment);
}

#ifdef __cplusplus
}
#endif
