AC_INIT([ergodic], [1.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([.aux])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB

PKG_CHECK_MODULES([GSL], [gsl >= 2.5])
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [], [AC_MSG_WARN([make check needs Check])])
AC_SEARCH_LIBS([csv_init], [csv], [], [AC_MSG_ERROR([libcsv is missing])])
AC_SEARCH_LIBS([iconv_open], [iconv])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_CHECK_FUNCS([memfd_create sched_getaffinity])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
