// What a C++ program adds to runtime.c: exceptions and std::cout. The headers that these need are
// included here, where they cannot clash with the program's own names and macros.
#include <cxxabi.h>

#include <exception>
#include <iostream>
#include <stdexcept>
#include <typeinfo>

static int exceptions_in_flight() { return std::uncaught_exceptions(); }

#include "runtime.c"

// That of the exception which is being handled. A `what` of the user's own is not called.
static void put_message() {
    const char *message = nullptr;
    try {
        throw;
    } catch (const std::logic_error &error) {
        message = error.std::logic_error::what();
    } catch (const std::runtime_error &error) {
        message = error.std::runtime_error::what();
    } catch (const char *text) {
        message = text;
    } catch (int number) {
        htrace_put(": ");
        htrace_value(HTRACE_SIGNED, "", &number, sizeof number);
    } catch (...) {
    }
    if (message) {
        htrace_put(": ");
        htrace_text(message, span_to(0, message), 0);
    }
}

static void put_exception() {
    const char *mangled = abi::__cxa_current_exception_type()->name();
    char *name = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    htrace_next_value();
    htrace_put(name ? name : mangled);
    free(name);
    put_message();
}

// An exception cannot be looked at while it unwinds the stack, so it is named once it is caught.
extern "C" void htrace_caught() {
    if (unnamed_exception > exceptions_in_flight() && abi::__cxa_current_exception_type()) {
        unnamed_exception = 0;
        begin("exception");
        put_exception();
        htrace_send();
    }
}

static std::terminate_handler usual_terminate;

// An exception that nothing catches unwinds no frame, though it ends them all.
static void on_terminate() {
    if (abi::__cxa_current_exception_type()) {
        for (const htrace_frame *frame = htrace_top; frame; frame = frame->caller) {
            if (frame->is_logged) {
                begin("raise");
                put_field(frame->htrace_line);
                htrace_send();
            }
        }
        begin("exception");
        put_exception();
        htrace_send();
        begin("fail");
        put_exception();
        put_field(htrace_top ? htrace_top->htrace_line : 0);
        htrace_send();
    }
    usual_terminate();
}

namespace {
struct Start {
    std::ios_base::Init streams;

    Start() {
        usual_terminate = std::set_terminate(on_terminate);
        std::cout.setf(std::ios::unitbuf);
    }
};

// Our object is linked first, so this runs before the program's own globals are made.
Start start_of_cpp;
} // namespace
