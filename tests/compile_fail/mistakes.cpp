// Calls that must not compile, each after the message that the compiler must give, as a regular expression.
#include "declarations.hpp"

void wrong_argument_counts([[maybe_unused]] float* x) {
#ifdef TOO_FEW_ARGUMENTS  // tlaunch: the number of arguments
  kernel_of<float*, int, int>()(one_block, x, 1);
#endif
#ifdef TOO_MANY_ARGUMENTS  // tlaunch: the number of arguments
  kernel_of<float*>()(one_block, x, 1);
#endif
#ifdef TOO_FEW_FOR_PACK  // tlaunch: the number of arguments
  tl::pack<tl::hip::abi{}, float*, int, int>(x, 1);
#endif
#ifdef SHORT_NESTED_TUPLE  // tlaunch: a tuple parameter needs one value for each
  kernel_of<std::tuple<int, std::tuple<int, int, int>>>()(one_block, {1, {2, 3}});
#endif
#ifdef LONG_TUPLE  // tlaunch: a tuple parameter needs one value for each
  kernel_of<std::tuple<int, int>>()(one_block, std::tuple{1, 2, 3});
#endif
}

void wrong_scalars([[maybe_unused]] float* x) {
#ifdef INTEGER_FOR_FLOAT  // tlaunch: a floating parameter was given an integer
  kernel_of<float>()(one_block, 1);
#endif
#ifdef FLOAT_FOR_INTEGER  // tlaunch: an integer parameter was given a floating value
  kernel_of<int>()(one_block, 1.0);
#endif
#ifdef HALF_FOR_INTEGER  // tlaunch: an integer parameter was given a floating value
  kernel_of<std::int16_t>()(one_block, tl::half{1.0});
#endif
#ifdef POINTER_FOR_BOOL  // tlaunch: an integer parameter needs an integer
  kernel_of<bool>()(one_block, x);
#endif
#ifdef POINTER_FOR_FLOAT  // tlaunch: a floating parameter needs a floating value
  kernel_of<double>()(one_block, x);
#endif
#ifdef ANOTHER_ENUM  // tlaunch: an enum parameter needs a value of that enum
  kernel_of<colour>()(one_block, shape::round);
#endif
#ifdef ANOTHER_CONSTANT  // tlaunch: a constant parameter was given another constant
  kernel_of<tl::constant<1>>()(one_block, tl::constant<2>{});
#endif
#ifdef FLOAT_FOR_CONSTANT  // tlaunch: a constant parameter takes
  kernel_of<tl::constant<1>>()(one_block, 1.0);
#endif
#ifdef ANOTHER_STRUCT  // tlaunch: a by_value parameter needs a value of exactly
  kernel_of<tl::by_value<plain_struct>>()(one_block, other_struct{});
#endif
}

void wrong_pointers([[maybe_unused]] float* x) {
#ifdef WRONG_ELEMENT  // tlaunch: the pointer's element type is not
  kernel_of<double*>()(one_block, x);
#endif
#ifdef BF16_FOR_FP16  // tlaunch: the pointer's element type is not
  kernel_of<tl::half*>()(one_block, std::span<tl::bfloat16>{});
#endif
#ifdef ANOTHER_FP8  // tlaunch: the pointer's element type is not
  kernel_of<tl::fp8e5*>()(one_block, static_cast<tl::fp8e4nv*>(nullptr));
#endif
#ifdef BARE_VOID_POINTER  // tlaunch: the pointer's element type is not
  kernel_of<float*>()(one_block, static_cast<void*>(x));
#endif
#ifdef LOST_CONST  // tlaunch: a pointer to const was given
  kernel_of<float*>()(one_block, static_cast<const float*>(x));
#endif
#ifdef LOST_CONST_OF_DATA_PTR  // tlaunch: a pointer to const was given
  kernel_of<float*>()(one_block, const_tensor{});
#endif
#ifdef INTEGER_FOR_POINTER  // tlaunch: a pointer parameter needs a pointer
  kernel_of<float*>()(one_block, 0);
#endif
#ifdef OBJECT_WITHOUT_POINTER  // tlaunch: a pointer parameter needs a pointer
  kernel_of<float*>()(one_block, plain_struct{});
#endif
#ifdef HOST_VECTOR  // tlaunch: a container that uses std::allocator
  kernel_of<const float*>()(one_block, std::vector<float>{});
#endif
#ifdef HOST_VECTOR_AS_SCRATCH  // tlaunch: a container that uses std::allocator
  kernel_of<>()({.grid = {1}, .scratch = std::vector<char>{}});
#endif
#ifdef NO_EXTENT  // tlaunch: an under_2gib parameter needs an argument that knows
  kernel_of<tl::under_2gib<float*>>()(one_block, x);
#endif
}

void wrong_descriptors([[maybe_unused]] float* x) {
#ifdef SHORT_SHAPE  // tlaunch: a descriptor's shape and strides each need
  kernel_of<tl::tensor_desc<float, 2>>()(one_block, {x, {4}, {4, 1}});
#endif
#ifdef ANOTHER_RANK  // tlaunch: a descriptor parameter needs
  kernel_of<tl::tensor_desc<float, 2>>()(one_block, tl::tensor_desc<float, 1>{x, {4}, {1}});
#endif
#ifdef DESCRIPTOR_OF_WRONG_ELEMENT  // tlaunch: the pointer's element type is not
  kernel_of<tl::tensor_desc<tl::half, 1>>()(one_block, {x, {4}, {1}});
#endif
#ifdef PACKING_A_TENSOR_MAP  // tlaunch: only the driver can encode
  tl::pack<tl::cuda::abi{.tma_sm = 90}, tl::tensor_desc<float, 1>>({x, {4}, {1}});
#endif
}

void wrong_signatures([[maybe_unused]] float* x) {
#ifdef BARE_STRUCT  // tlaunch: this type cannot be a kernel parameter
  kernel_of<plain_struct>()(one_block, {});
#endif
#ifdef FP8_SCALAR  // tlaunch: fp8 is only a pointee type
  kernel_of<tl::fp8e5>()(one_block, tl::fp8e5{});
#endif
#ifdef STRING_BY_VALUE  // tlaunch: by_value needs a trivially copyable
  kernel_of<tl::by_value<std::string>>()(one_block, std::string{});
#endif
#ifdef ALIGNED_FLOAT  // tlaunch: aligned takes a pointer or an integer
  kernel_of<tl::aligned<float, 16>>()(one_block, 1.0);
#endif
#ifdef ALIGNED_TO_12  // tlaunch: aligned takes a power of two
  kernel_of<tl::aligned<float*, 12>>()(one_block, x);
#endif
#ifdef UNDER_2GIB_INTEGER  // tlaunch: under_2gib takes a pointer
  kernel_of<tl::under_2gib<int>>()(one_block, 1);
#endif
#ifdef RANK_6  // tlaunch: a descriptor has 1 to 5 dimensions
  kernel_of<tl::tensor_desc<float, 6>>()(one_block, tl::tensor_view{});
#endif
#ifdef NO_BACKEND  // tlaunch: a kernel's first template argument is a backend
  static_assert(sizeof(tl::kernel<float*, int>) > 0);
#endif
#ifdef CPU_FUNCTION_OF_OTHER_PARAMETERS  // tlaunch: a CPU kernel's function takes
  tl::cpu::kernel<float*>{"k", [](tl::program, int*) {}};
#endif
#ifdef RESOURCES_OF_A_CPU_KERNEL  // tlaunch: a CPU kernel has no resources
  static_cast<void>(tl::cpu::kernel<>{"k", [](tl::program) {}}.resources());
#endif
#ifdef CPU_BUFFER  // tlaunch: the CPU has no streams or buffers
  tl::gpu_buffer<tl::cpu::backend, int>{4};
#endif
#ifdef OWNING_CONVERSION  // tlaunch: argument_traits::convert must return a view
  kernel_of<const char*>()(one_block, owning_source{});
#endif
#ifdef SAME_BITS_OF_ANOTHER_SIZE  // tlaunch: argument_traits::parameter of another size
  kernel_of<tl::half>()(one_block, wide_half{});
#endif
}

void wrong_configurations([[maybe_unused]] float* x) {
#ifdef NO_GRID  // deleted.*grid
  static_cast<void>(tl::hip::config{.stream = nullptr});
#endif
#ifdef FLOATING_GRID  // tlaunch: a grid takes one to three integers
  kernel_of<>()({.grid = {2.5}});
#endif
#ifdef ANOTHER_VENDORS_STREAM  // cannot (convert|initialize).*CUstream_st
  static_cast<void>(tl::hip::config{.grid = {1}, .stream = tl::cuda::backend::stream_handle{}});
#endif
#ifdef VOID_POINTER_AS_STREAM  // (invalid conversion|cannot initialize).*'void ?[*]'
  static_cast<void>(tl::hip::config{.grid = {1}, .stream = static_cast<void*>(x)});
#endif
}

void wrong_tensors([[maybe_unused]] float* x, [[maybe_unused]] const float* input,
                   [[maybe_unused]] int* counts) {
#ifdef TENSOR_OF_ANOTHER_TYPE  // tlaunch: the pointer's element type is not
  biased({}, {counts, {2, 4}}, {x, {4}}, 1.0, {x, {2, 4}});
#endif
#ifdef SHAPE_OF_ANOTHER_RANK  // tlaunch: a tensor's shape and strides each need one integer per dimension
  biased({}, {x, {8}}, {x, {4}}, 1.0, {x, {2, 4}});
#endif
#ifdef TENSOR_OF_ANOTHER_RANK  // tlaunch: the tensor's rank is not
  biased({}, tl::tensor_ref<float, 1>{}, {x, {4}}, 1.0, {x, {2, 4}});
#endif
#ifdef FLOATING_SHAPE  // tlaunch: a tensor's shape and strides are integers
  biased({}, {x, {2.0, 4}}, {x, {4}}, 1.0, {x, {2, 4}});
#endif
#ifdef POINTER_WITH_NO_SHAPE  // tlaunch: a tensor parameter needs .pointer, shape.
  biased({}, x, {x, {4}}, 1.0, {x, {2, 4}});
#endif
#ifdef CONST_RESULT  // tlaunch: a pointer to const was given
  biased({}, {x, {2, 4}}, {x, {4}}, 1.0, {input, {2, 4}});
#endif
#ifdef RESULT_LEFT_OUT  // tlaunch: a function takes its inputs, and then each of its results
  biased({}, tl::tensor_view{}, tl::tensor_view{}, 1.0);
#endif
}

void wrong_constructors([[maybe_unused]] float* x) {
#ifdef HELD_TENSOR_LEFT_OUT  // tlaunch: the held tensor 'weight' was left out
  const layer::held tensors{.bias = {x, {4}}};
#endif
#ifdef OPERATOR_LEFT_OUT  // tlaunch: the operator 'mm' was left out
  const layer::operators none{};
#endif
#ifdef CALLBACK_WITH_NO_STREAM  // tlaunch: a callback takes the operator's tensors and scalars and then the
                                // stream
  const layer::operators given{.mm = [](auto, auto, auto) {}};
#endif
#ifdef CALLBACK_WITH_A_CODE  // tlaunch: a callback returns nothing or a tlaunch::status
  const layer::operators given{.mm = [](auto, auto, auto, auto) { return 0; }};
#endif
#ifdef LOOKUP_THAT_OWNS  // tlaunch: a lookup must return a buffer by reference
  const layer::lookup owning = [](const tl::held_tensor&) { return tl::hip::buffer<float>(4); };
#endif
}
