// What a C++ program adds to runtime.c: exceptions, `new` and std::cout. The headers that these
// need are included here, where they cannot clash with the program's own names and macros.
#include <cxxabi.h>

#include <exception>
#include <iostream>
#include <new>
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
        put(": ");
        put_integer((const char *)&number, sizeof number, 1);
    } catch (...) {
    }
    if (message) {
        put(": ");
        put_text(message, span_to(0, message), 0);
    }
}

static void put_exception() {
    const char *mangled = abi::__cxa_current_exception_type()->name();
    char *name = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    put_letter('\t');
    put(name ? name : mangled);
    free(name);
    put_message();
}

// An exception cannot be looked at while it unwinds the stack, so it is named once it is caught.
extern "C" void htrace_caught(unsigned line) {
    const htrace_frame *frame = htrace_top;
    if (!frame || !frame->function || only_counts || !abi::__cxa_current_exception_type()) {
        return;
    }
    bool has_ended_a_call = unnamed_exception > exceptions_in_flight();
    unnamed_exception = has_ended_a_call ? 0 : unnamed_exception;
    if (has_ended_a_call || frame->is_logged) {
        begin(has_ended_a_call ? "exception" : "throw");
        if (!has_ended_a_call) {
            put_field(number_of(frame->function));
            put_field(frame->htrace_line);
        }
        put_exception();
        send_record();
        begin_with_spare_data("catch");
        put_field(number_of(frame->function));
        put_field(line);
        put_exception();
        send_record();
    }
}

static void pack_parts(const void *pack, htrace_visit *visit) {
    for (const void *const *item = (const void *const *)pack; item[1]; item += 2) {
        htrace_part(visit, nullptr, item[0], (const htrace_type *)item[1]);
    }
}

extern "C" const htrace_type htrace_pack_type = {HTRACE_PACK, 1, "pack", nullptr, pack_parts,
                                                 nullptr,     0, 0,      0};

// The library's other forms call these two. A sanitizer has its own, and tells us what they do.
#ifndef HTRACE_HAS_SANITIZER
__attribute__((weak)) void *operator new(size_t size) {
    void *memory;
    while ((memory = htrace_malloc(size ? size : 1)) == nullptr) {
        std::get_new_handler() ? std::get_new_handler()() : throw std::bad_alloc();
    }
    return memory;
}

__attribute__((weak)) void operator delete(void *memory) noexcept { htrace_free(memory); }

__attribute__((weak)) void operator delete(void *memory, size_t) noexcept {
    operator delete(memory);
}
#endif

static std::terminate_handler usual_terminate;

// An exception that nothing catches unwinds no frame, though it ends them all.
static void on_terminate() {
    if (abi::__cxa_current_exception_type()) {
        for (const htrace_frame *frame = htrace_top; frame; frame = frame->caller) {
            if (frame->is_logged) {
                begin("raise");
                put_field(frame->htrace_line);
                send_record();
            }
        }
        begin("exception");
        put_exception();
        send_record();
        begin("fail");
        put_exception();
        put_field(htrace_top ? htrace_top->htrace_line : 0);
        send_record();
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
