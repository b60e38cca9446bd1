/* Starts Janet and runs the image, which `jolt build` declares above this text, with janet.h and NATIVE_MODULES. */

#define NATIVE_MODULE(path, entry) { \
    void entry(JanetTable *); \
    JanetTable *module = janet_table(0); \
    entry(module); \
    janet_table_put(natives, janet_cstringv(path), janet_wrap_table(module)); \
}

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

    JanetTable *natives = janet_table(0);
    NATIVE_MODULES

    JanetArray *args = janet_array(argc + 1);
    janet_array_push(args, janet_wrap_table(natives));
    for (int i = 0; i < argc; i++) janet_array_push(args, janet_cstringv(argv[i]));
    JanetFiber *fiber = janet_fiber(janet_unwrap_function(start), 64, args->count, args->data);
    fiber->env = janet_unwrap_table(program);
    janet_gcroot(janet_wrap_fiber(fiber));
    janet_gcunlock(lock);

    int status = janet_loop_fiber(fiber);
    janet_deinit();
    return status;
}
