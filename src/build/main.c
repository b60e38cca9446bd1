/* Starts Janet and runs the image, which `jolt build` declares above this text. */
#include <janet.h>

int main(int argc, char **argv) {
#ifdef JANET_PRF
    uint8_t hash_key[JANET_HASH_KEY_SIZE + 1];
    if (janet_cryptorand(hash_key, JANET_HASH_KEY_SIZE) != 0) return 1;
    janet_init_hash_key(hash_key);
#endif
    janet_init();
    int lock = janet_gclock();

    Janet dictionary, start;
    janet_resolve(janet_core_env(NULL), janet_csymbol("load-image-dict"), &dictionary);
    Janet program = janet_unmarshal(image, sizeof image, 0, janet_unwrap_table(dictionary), NULL);
    janet_resolve(janet_unwrap_table(program), janet_csymbol("start"), &start);

    JanetArray *args = janet_array(argc);
    for (int i = 0; i < argc; i++) janet_array_push(args, janet_cstringv(argv[i]));
    JanetFiber *fiber = janet_fiber(janet_unwrap_function(start), 64, args->count, args->data);
    fiber->env = janet_unwrap_table(program);
    janet_gcroot(janet_wrap_fiber(fiber));
    janet_gcunlock(lock);

    int status = janet_loop_fiber(fiber);
    janet_deinit();
    return status;
}
