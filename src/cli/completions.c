#include "cli/completions.h"

#include "cli/options.h"
#include "cli/syllabus.h"
#include "model/models.h"

#include <string.h>

/* Both shells share one function, _ergodic_offer. Given the words before the cursor, it sets
 * `offer` to the candidates, a line each as WORD or WORD:HELP, and `kind` to what else may stand
 * there. */

static const char OFFER_START[] = "_ergodic_offer() {\n"
                                  "    local word command= operand= option= model=\n"
                                  "    offer= kind=\n"
                                  "    for word in \"$@\"; do\n"
                                  "        if [ -n \"$option\" ]; then option=; continue; fi\n"
                                  "        case $word in\n";

static const char BASH[] =
    "_ergodic() {\n"
    "    local offer kind line word typed done= words=()\n"
    "    line=${COMP_LINE:0:COMP_POINT}\n"
    "    read -ra words <<<\"$line\"\n"
    "    [[ $line == *[[:space:]] ]] && words+=('')\n"
    "    typed=${words[${#words[@]}-1]}\n"
    "    words=(\"${words[@]:1:${#words[@]}-2}\")\n"
    "    [[ $typed == --*=* ]] && words+=(\"${typed%%=*}\") typed=${typed#*=}\n"
    "    _ergodic_offer \"${words[@]}\"\n"
    "    [[ $kind == list && $typed == *,* ]] && done=${typed%,*}, typed=${typed##*,}\n"
    "    COMPREPLY=()\n"
    "    while read -r word; do\n"
    "        word=${word%%:*}\n"
    "        [[ $word == -* && -z $typed && $kind == @(file|folder|operand) ]] && continue\n"
    "        [[ -n $word && $word == \"$typed\"* ]] && COMPREPLY+=(\"$done$word\")\n"
    "    done <<<\"$offer\"\n"
    "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
    "    case $kind in\n"
    "    file) compopt -o default 2>/dev/null ;;\n"
    "    folder) compopt -o dirnames 2>/dev/null ;;\n"
    "    esac\n"
    "    return 0\n"
    "}\n"
    "complete -F _ergodic ergodic\n";

static const char ZSH[] =
    "_ergodic() {\n"
    "    local offer kind result=1\n"
    "    local -a before=(\"${(@)words[2,CURRENT-1]}\") items\n"
    "    if [[ $PREFIX == --*=* ]]; then\n"
    "        before+=(\"${PREFIX%%=*}\")\n"
    "        compset -P 1 '*='\n"
    "    fi\n"
    "    _ergodic_offer \"${before[@]}\"\n"
    "    items=(${(f)offer})\n"
    "    [[ $PREFIX != -* && $kind == (file|folder|operand) ]] && items=(${items:#-*})\n"
    "    [[ $kind == list ]] && compset -P '*,'\n"
    "    if [[ $items[1] == *= ]]; then\n"
    "        compadd -Q -S '' -a items && result=0\n"
    "    else\n"
    "        _describe -t arguments argument items && result=0\n"
    "    fi\n"
    "    case $kind in\n"
    "    file) _files && result=0 ;;\n"
    "    folder) _files -/ && result=0 ;;\n"
    "    esac\n"
    "    return result\n"
    "}\n"
    "if [[ $funcstack[1] == _ergodic ]]; then _ergodic \"$@\"; else compdef _ergodic ergodic; fi\n";

/* One line of an offer, inside single quotes. */
static void print_candidate(const char *prefix, const char *word, const char *help)
{
    printf("\n%s%s%s", prefix, word, help ? ":" : "");
    for (; help && *help; help++)
        if (*help == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*help);
}

static void print_words(const struct words *words, const char *suffix)
{
    for (size_t i = 0; i < words->count; i++)
        print_candidate("", text_of("%s%s", words->items[i], suffix).chars, NULL);
}

static void begin_case(const char *pattern, const char *kind)
{
    printf("    %s) kind=%s offer=$offer'", pattern, kind);
}

static void end_case(void)
{
    puts("' ;;");
}

/* Finds the command, the operand, and any option that still waits for its value. */
static void print_line_reader(void)
{
    fputs(OFFER_START, stdout);
    fputs("        ", stdout);
    for (const struct option_entry *option = options; option->name; option++)
        if (!option->value)
            printf("--%s|", option->name);
    puts("--*=*) ;;\n        --*) option=$word ;;");
    for (enum command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        printf("%s%s", command == COMMAND_RUN ? "        " : "|", commands[command].name);
    printf(") if [ -z \"$command$operand\" ]; then command=$word; else operand=$word; fi ;;\n"
           "        *) operand=$word ;;\n"
           "        esac\n"
           "    done\n"
           "    case $command in ''|run) model=${operand:-%s} ;; esac\n",
           models[0]->name);
}

static void print_option_values(const struct option_entry *option, const struct model *model)
{
    const bool file = strcmp(option->value, "FILE") == 0,
               folder = strcmp(option->value, "DIR") == 0;
    if (!option->words && !file && !folder)
        return;
    begin_case(text_of("%s/--%s", model ? model->name : "", option->name).chars, file     ? "file"
                                                                                 : folder ? "folder"
                                                                                          : "");
    if (option->words) {
        const struct words words = option->words(model);
        print_words(&words, strncmp(option->value, "NAME=", strlen("NAME=")) == 0 ? "=" : "");
    }
    end_case();
}

/* For a model, or for the commands that have none. */
static void print_values(const struct model *model)
{
    for (size_t i = 0; model && i < model->parameter_count; i++) {
        const struct parameter *parameter = &model->parameters[i];
        struct words words = words_of_choices(parameter);
        if (parameter->landmark)
            words_add(&words, parameter->landmark);
        begin_case(text_of("%s/--%s", model->name, parameter->name).chars, "list");
        print_words(&words, "");
        end_case();
    }
    for (const struct option_entry *option = options; option->name; option++) {
        const bool suits =
            model ? option_suits(option, COMMAND_LIVE) || option_suits(option, COMMAND_RUN)
                  : option_suits(option, COMMAND_ANALYSE) || option_suits(option, COMMAND_STUDY);
        if (option->value && suits)
            print_option_values(option, model);
    }
}

static void print_operands(enum command command, const struct syllabus *syllabus)
{
    static const char *const kinds[] = {[OPERAND_MODEL] = "operand",
                                        [OPERAND_FILE] = "file",
                                        [OPERAND_FOLDER] = "folder",
                                        [OPERAND_LESSON] = "file",
                                        [OPERAND_SHELL] = "operand"};
    const enum operand operand = commands[command].operand;
    begin_case(text_of("%s/", commands[command].name).chars, kinds[operand]);
    for (enum command other = COMMAND_RUN; command == COMMAND_LIVE && other < COMMAND_COUNT;
         other++)
        print_candidate("", commands[other].name, commands[other].summary);
    for (const struct model *const *model = models; operand == OPERAND_MODEL && *model; model++)
        print_candidate("", (*model)->name, (*model)->summary);
    for (size_t i = 0; operand == OPERAND_LESSON && i < syllabus->count; i++)
        print_candidate("", syllabus->lessons[i].name, syllabus->lessons[i].title);
    if (operand == OPERAND_SHELL) {
        const struct words shells = words_of_shells();
        print_words(&shells, "");
    }
    end_case();
}

static void print_option_names(void)
{
    puts("    case $model in");
    for (const struct model *const *model = models; *model; model++) {
        begin_case((*model)->name, "");
        for (size_t i = 0; i < (*model)->parameter_count; i++)
            print_candidate("--", (*model)->parameters[i].name, (*model)->parameters[i].help);
        end_case();
    }
    puts("    esac\n    case $command in");
    for (enum command command = COMMAND_LIVE; command < COMMAND_COUNT; command++) {
        begin_case(text_of("'%s'", commands[command].name).chars, "");
        for (const struct option_entry *option = options; option->name; option++)
            if (option_suits(option, command))
                print_candidate("--", option->name, option->help);
        end_case();
    }
    puts("    esac");
}

static void print_offer(const struct syllabus *syllabus)
{
    print_line_reader();
    puts("    case $model/$option in");
    for (const struct model *const *model = models; *model; model++)
        print_values(*model);
    print_values(NULL);
    puts("    esac\n    [ -z \"$option\" ] || return 0");
    print_option_names();
    puts("    case $command/$operand in");
    for (enum command command = COMMAND_LIVE; command < COMMAND_COUNT; command++)
        print_operands(command, syllabus);
    puts("    esac\n}\n");
}

bool completions_print(const char *shell, struct error *error)
{
    const struct words shells = words_of_shells();
    if (!words_find(&shells, "'ergodic completions' takes", shell, &(int){0}, error))
        return false;
    const bool zsh = strcmp(shell, "zsh") == 0;
    struct syllabus syllabus;
    const bool loaded = syllabus_load(&syllabus, error);
    if (loaded) {
        printf("%s# Made by 'ergodic completions %s'.\n", zsh ? "#compdef ergodic\n" : "", shell);
        print_offer(&syllabus);
        fputs(zsh ? ZSH : BASH, stdout);
    }
    syllabus_free(&syllabus);
    return loaded;
}
