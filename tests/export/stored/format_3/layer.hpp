// Written by tlaunch. Do not edit it: export the kernel again.
// clang-format off
//
// kernels::layer<Backend>(config, counts, scale, result_0)
//   takes  counts: i32[M, 8], any strides
//   takes  scale: fp32
//   holds  bias: fp32[4]
//   holds  weight: fp32[8, 4]
//   gives  result_0: fp32 of rank 2
//   calls  mm: aten.mm.default(self, mat2)
//   where  M is 1 to 1024
//
// gfx942:
//   path 0, where M == 1 and counts.strides[0] >= 2 and counts.strides[1] == 1 and counts.strides[0] == 8
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 1, where M == 1 and counts.strides[0] >= 2 and counts.strides[1] == 1
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 2, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 1 and counts.strides[0] == 8 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 3, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 1 and counts.strides[0] != 8 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=1, source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 4, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 1 and counts.strides[0] == 8 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 5, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 1 and counts.strides[0] != 8 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=1, source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 6, where M == 1 and counts.strides[0] == 0 and counts.strides[1] == 1
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 7, where M == 1 and counts.strides[0] == 1 and counts.strides[1] == 1
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 8, where M == 1 and counts.strides[1] == 0 and (counts.strides[0] >= 2 or counts.strides[0] == 0 or counts.strides[0] == 1)
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=0
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 9, where M == 1 and counts.strides[1] >= 2 and (counts.strides[0] >= 2 and counts.strides[1] < counts.strides[0] or counts.strides[0] == 0)
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 10, where M == 1 and counts.strides[1] >= 2 and (counts.strides[0] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] == 0 and counts.strides[1] == counts.strides[0] or counts.strides[0] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] != 0 and counts.strides[1] != counts.strides[0] and counts.strides[0] < counts.strides[1] or counts.strides[0] == 1)
//     result_0 is [4, 4], with the strides [4, 1]
//     temporary_0 is 32 B at 0
//     temporary_1 is 16 B at 0
//     temporary_2 is 16 B at 256
//     the workspace is 512 B
//     copy, as kernel 0, over (1, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8, target_strides[0]=1, source_strides[0]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [1, 8], mat2=weight [8, 4], out=temporary_2 [1, 4]
//     launch add_bias, as kernel 1, over (1, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 3, over (1, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4, target_strides[0]=4, source_strides[0]=1
//   path 11, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] == 1 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=1, source_strides[1]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 12, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] == 1 and M < 8 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=1, source_strides[1]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 13, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 0 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=0, source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 14, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] < counts.strides[0] and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=counts.strides[1], source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 15, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] == 0 and counts.strides[1] == counts.strides[0] and M < 8 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=counts.strides[0], source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 16, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] != 0 and counts.strides[1] != counts.strides[0] and counts.strides[0] < counts.strides[1] and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=counts.strides[0], source_strides[1]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 17, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] == 1 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=1, source_strides[1]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 18, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] == 1 and M < 8 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=1, source_strides[1]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 19, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] == 0 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=0, source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 20, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] < counts.strides[0] and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=counts.strides[1], source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 21, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] == 0 and counts.strides[1] == counts.strides[0] and M < 8 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=counts.strides[0], source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 22, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] != 0 and counts.strides[1] != counts.strides[0] and counts.strides[0] < counts.strides[1] and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=counts.strides[0], source_strides[1]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 23, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] == 1 and M >= 8
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=1, source_strides[1]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 24, where M >= 2 and counts.strides[0] >= 2 and counts.strides[1] >= 2 and counts.strides[1] >= counts.strides[0] and counts.strides[0] % counts.strides[1] == 0 and counts.strides[1] == counts.strides[0] and M >= 8
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=counts.strides[0], source_strides[1]=counts.strides[0]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 25, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] == 0 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, target_strides[0]=1, source_strides[0]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 26, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] >= 2 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=counts.strides[1], source_strides[1]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 27, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] == 0 and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=0, source_strides[1]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 28, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] >= 2 and counts.strides[1] == M and counts.strides[1] < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * counts.strides[1]), 256) * 256
//     $1 = cdiv((16 * counts.strides[1]), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * counts.strides[1] B at 0
//     temporary_1 is 16 * counts.strides[1] B at 0
//     temporary_2 is 16 * counts.strides[1] B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * counts.strides[1] + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * counts.strides[1], target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [counts.strides[1], 8], mat2=weight [8, 4], out=temporary_2 [counts.strides[1], 4]
//     launch add_bias, as kernel 1, over (counts.strides[1], 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * counts.strides[1] + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * counts.strides[1], sizes[0]=counts.strides[1], target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 29, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] >= 2 and counts.strides[1] != M and M < 4
//     result_0 is [4, 4], with the strides [4, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=1, source_strides[1]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     fill, as kernel 2, over (1, 1, 1)  # layer.py:35
//       target=result_0, value=0, count=16, target_strides[0]=1
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:36
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=4, source_strides[0]=4, source_strides[1]=1
//   path 30, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] == 0 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, target_strides[0]=1, source_strides[0]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 31, where M >= 2 and counts.strides[0] == 0 and counts.strides[1] >= 2 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=counts.strides[1], source_strides[1]=0
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 32, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] == 0 and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=8, target_strides[0]=1, target_strides[1]=8, source_strides[0]=0, source_strides[1]=1
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 33, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] >= 2 and counts.strides[1] != M and M >= 4
//     result_0 is [4, M], with the strides [M, 1]
//     $0 = cdiv((32 * M), 256) * 256
//     $1 = cdiv((16 * M), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * M B at 0
//     temporary_1 is 16 * M B at 0
//     temporary_2 is 16 * M B at $2
//     the workspace is $3 B
//     copy, as kernel 5, over ((8 * M + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=1, source_strides[1]=counts.strides[1]
//     call mm  # layer.py:32
//       self=temporary_0 [M, 8], mat2=weight [8, 4], out=temporary_2 [M, 4]
//     launch add_bias, as kernel 1, over (M, 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * M + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * M, sizes[0]=M, target_strides[0]=1, target_strides[1]=M, source_strides[0]=4, source_strides[1]=1
//   path 34, where M >= 2 and counts.strides[0] == 1 and counts.strides[1] >= 2 and counts.strides[1] == M and counts.strides[1] >= 4
//     result_0 is [4, counts.strides[1]], with the strides [counts.strides[1], 1]
//     $0 = cdiv((32 * counts.strides[1]), 256) * 256
//     $1 = cdiv((16 * counts.strides[1]), 256) * 256
//     $2 = max($0, $1)
//     $3 = $2 + $1
//     temporary_0 is 32 * counts.strides[1] B at 0
//     temporary_1 is 16 * counts.strides[1] B at 0
//     temporary_2 is 16 * counts.strides[1] B at $2
//     the workspace is $3 B
//     copy, as kernel 0, over ((8 * counts.strides[1] + 1023) // 1024, 1, 1)  # layer.py:32
//       target=temporary_0, source=counts, count=8 * counts.strides[1], target_strides[0]=1, source_strides[0]=1
//     call mm  # layer.py:32
//       self=temporary_0 [counts.strides[1], 8], mat2=weight [8, 4], out=temporary_2 [counts.strides[1], 4]
//     launch add_bias, as kernel 1, over (counts.strides[1], 1, 1)  # layer.py:19
//       x=temporary_2, bias=bias, out=temporary_1, columns=4, scale=scale
//     copy, as kernel 4, over ((4 * counts.strides[1] + 1023) // 1024, 1, 1)  # layer.py:34
//       target=result_0, source=temporary_1, count=4 * counts.strides[1], sizes[0]=counts.strides[1], target_strides[0]=1, target_strides[1]=counts.strides[1], source_strides[0]=4, source_strides[1]=1
//   kernel 0, tlaunch_copy
//     variant 0: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-642b7090b2daa7eb.hsaco, from Triton 3.6.0
//     variant 1: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, target_strides[0] == 1, source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-9e92f40ce834f668.hsaco, from Triton 3.6.0
//     variant 2: to_bool=False, block=1024
//       needs   target_strides[0] == 1, source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-b53b17be876cd9f3.hsaco, from Triton 3.6.0
//     variant 3: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] % 16 == 0
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-7989322bd0cea1f1.hsaco, from Triton 3.6.0
//     variant 4: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, target_strides[0] == 1, source_strides[0] % 16 == 0
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-5395dc1e72739ffb.hsaco, from Triton 3.6.0
//     variant 5: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-5395dc1e72739ffb.hsaco, from Triton 3.6.0
//     variant 6: to_bool=False, block=1024
//       needs   target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-afc3b9419b291338.hsaco, from Triton 3.6.0
//   kernel 1, add_bias
//     variant 0: BLOCK=64
//       needs   x % 16 == 0, x under 2 GiB, bias % 16 == 0, bias under 2 GiB, out % 16 == 0, out under 2 GiB
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-2234bd74f4d21f9c.hsaco, from Triton 3.6.0
//     variant 1: BLOCK=64
//       needs   nothing
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-7b56280ef1128b28.hsaco, from Triton 3.6.0
//   kernel 2, tlaunch_fill
//     variant 0: block=1024
//       needs   target % 16 == 0, target under 2 GiB, count % 16 == 0, target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-939b679a847a4760.hsaco, from Triton 3.6.0
//     variant 1: block=1024
//       needs   target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-adef488ba9e7ec3c.hsaco, from Triton 3.6.0
//   kernel 3, tlaunch_copy
//     variant 0: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, source_strides[0] == 1
//       takes   4 warps, 4096 B of shared memory
//       binary  gfx942-0c98e2699fec6b48.hsaco, from Triton 3.6.0
//     variant 1: to_bool=False, block=1024
//       needs   source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-a22ff308c822ac17.hsaco, from Triton 3.6.0
//   kernel 4, tlaunch_copy
//     variant 0: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, sizes[0] % 16 == 0, target_strides[0] == 1, target_strides[1] % 16 == 0, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-7b59ba21abbf1d1d.hsaco, from Triton 3.6.0
//     variant 1: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-abddb8b6d6d49497.hsaco, from Triton 3.6.0
//     variant 2: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, target_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-abddb8b6d6d49497.hsaco, from Triton 3.6.0
//     variant 3: to_bool=False, block=1024
//       needs   target_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-28070f5fc217fa70.hsaco, from Triton 3.6.0
//   kernel 5, tlaunch_copy
//     variant 0: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-cc5061fd91cbde7e.hsaco, from Triton 3.6.0
//     variant 1: to_bool=False, block=1024
//       needs   target_strides[0] == 1, source_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-21986937c12892e0.hsaco, from Triton 3.6.0
//     variant 2: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] == 1, source_strides[1] % 16 == 0
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-0502b4716f53e99d.hsaco, from Triton 3.6.0
//     variant 3: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] % 16 == 0, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-43069fc8d5f5d5db.hsaco, from Triton 3.6.0
//     variant 4: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-0502b4716f53e99d.hsaco, from Triton 3.6.0
//     variant 5: to_bool=False, block=1024
//       needs   target_strides[0] == 1, source_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-c7fedbb388860802.hsaco, from Triton 3.6.0
//     variant 6: to_bool=False, block=1024
//       needs   target_strides[0] == 1, source_strides[1] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-d4b4f77de7fc8639.hsaco, from Triton 3.6.0
//     variant 7: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[0] % 16 == 0
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-411a8b1a6f8a1e7a.hsaco, from Triton 3.6.0
//     variant 8: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1, source_strides[1] % 16 == 0
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-411a8b1a6f8a1e7a.hsaco, from Triton 3.6.0
//     variant 9: to_bool=False, block=1024
//       needs   target % 16 == 0, target under 2 GiB, source % 16 == 0, source under 2 GiB, count % 16 == 0, target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-411a8b1a6f8a1e7a.hsaco, from Triton 3.6.0
//     variant 10: to_bool=False, block=1024
//       needs   target_strides[0] == 1
//       takes   4 warps, 0 B of shared memory
//       binary  gfx942-14b893da63aa1dcf.hsaco, from Triton 3.6.0
//
#pragma once

#include <tlaunch/function.hpp>

static_assert(tlaunch::exported::format >= 3, "tlaunch: this header needs a later tlaunch");

// NOLINTBEGIN
// A name that is a macro here, such as EINVAL, gets an underscore.
#pragma push_macro("kernels")
#ifdef kernels
#undef kernels
#define kernels kernels_
#endif
#pragma push_macro("layer")
#ifdef layer
#undef layer
#define layer layer_
#endif
#pragma push_macro("bias")
#ifdef bias
#undef bias
#define bias bias_
#endif
#pragma push_macro("weight")
#ifdef weight
#undef weight
#define weight weight_
#endif
#pragma push_macro("mm")
#ifdef mm
#undef mm
#define mm mm_
#endif

// The inner namespace keeps two exports of one name apart when they are linked together.
namespace kernels::inline export_4338337cd1e4 {

template <class Backend>
class layer : public tlaunch::exported::function<Backend
    , tlaunch::tensor_ref<const std::int32_t, 2>  // counts: i32[M, 8]
    , float  // scale: fp32
    , tlaunch::exported::returned<float, 2>  // result_0
    > {
  using base_ = tlaunch::exported::function<Backend, tlaunch::tensor_ref<const std::int32_t, 2>, float, tlaunch::exported::returned<float, 2>>;

 public:
  /// The held tensors by name, for designated initialisers. Each must be given, and in this order.
  struct held {
    template <class Config, int Index>
    static Config left_out_() {
      static_assert(Index != 0, "tlaunch: the held tensor 'bias' was left out");
      static_assert(Index != 1, "tlaunch: the held tensor 'weight' was left out");
      std::terminate();
    }

    tlaunch::exported::by_name<base_> by_name_{std::in_place};
    // bias: fp32[4]
    tlaunch::exported::operand<Backend, tlaunch::tensor_ref<const float, 1>> bias = left_out_<decltype(bias), 0>();
    // weight: fp32[8, 4]
    tlaunch::exported::operand<Backend, tlaunch::tensor_ref<const float, 2>> weight = left_out_<decltype(weight), 1>();

    void give_(std::size_t index_, auto& out_) const {
      switch (index_) {
        case 0: return bias.give_view(out_, 0);
        case 1: return weight.give_view(out_, 0);
      }
    }
  };

  /// The operators by name, for designated initialisers. Each must be given, and in this order.
  struct operators {
    template <class Config, int Index>
    static Config left_out_() {
      static_assert(Index != 0, "tlaunch: the operator 'mm' was left out");
      std::terminate();
    }

    tlaunch::exported::by_name<base_> by_name_{std::in_place};
    // aten.mm.default(self, mat2). It takes self, mat2, out, the stream.
    tlaunch::exported::callback<Backend, tlaunch::tensor_ref<const float, 2>, tlaunch::tensor_ref<const float, 2>, tlaunch::tensor_ref<float, 2>> mm = left_out_<decltype(mm), 0>();
  };

  TLAUNCH_THROWS layer(const held& tensors, const operators& given)
      : base_(describe(), tlaunch::exported::held_lookup<Backend>::of_fields_(tensors), {{"mm", given.mm}}) {}

  TLAUNCH_THROWS static tlaunch::result<layer> try_create(const held& tensors, const operators& given) {
    return adopt_(base_::try_create(describe(), tlaunch::exported::held_lookup<Backend>::of_fields_(tensors), {{"mm", given.mm}}));
  }

  TLAUNCH_THROWS layer(const tlaunch::exported::held_lookup<Backend>& find, const operators& given)
      : base_(describe(), find, {{"mm", given.mm}}) {}

  TLAUNCH_THROWS static tlaunch::result<layer> try_create(const tlaunch::exported::held_lookup<Backend>& find, const operators& given) {
    return adopt_(base_::try_create(describe(), find, {{"mm", given.mm}}));
  }

  [[gnu::cold]] static tlaunch::exported::function_description<Backend> describe();

 private:
  explicit layer(const base_& created) : base_(created) {}

  static tlaunch::result<layer> adopt_(const tlaunch::result<base_>& created) {
    return created ? tlaunch::result<layer>(layer(*created)) : created.error();
  }
};

template <class Backend>
tlaunch::exported::function_description<Backend> layer<Backend>::describe() {
  static_assert(Backend::device == tlaunch::device_type::hip,
                "tlaunch: this function was exported for no target of this backend");
  if constexpr (Backend::device == tlaunch::device_type::hip) {
    static constexpr std::string_view binary_[] = {
      // gfx942-642b7090b2daa7eb.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0\200\4\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\200\4\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\272\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\225\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\204\256.address_space\246global\247.off"
"set\30\245.size\10\253.value_kind\255global_buffer\204\256.address_"
"space\246global\247.offset \245.size\10\253.value_kind\255global_"
"buffer\271.group_segment_fixed_size\0\266.kernarg_segme"
"nt_align\10\265.kernarg_segment_size(\270.max_flat_workg"
"roup_size\315\1\0\245.name\254tlaunch_copy\273.private_segment"
"_fixed_size\0\253.sgpr_count\23\261.sgpr_spill_count\0\247.sy"
"mbol\257tlaunch_copy.kd\270.uniform_work_group_size\1\263."
"uses_dynamic_stack\302\253.vgpr_count\5\261.vgpr_spill_cou"
"nt\0\257.wavefront_size@\255amdhsa.target\271amdgcn-amd-am"
"dhsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0t\1\0\0\0\0\0\0\16\0\0\0\21\0\6\0\200\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0"
"\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunc"
"h_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0\200\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\200\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\1\216\6\0\200\276\0\0\0\322\0\5\5\0\202\0\2$\201X\4~\0\0\210}\5\377\5\206"
"\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\2\3\10\0\0\20\134\340\4\0\1\200\2\1\210\276\11\377\11\206\377\377\0\0\6\0\212\276"
"\7\0\213\276p\17\214\277\3\13\6~\2\13\4~\1\13\2~\0\13\0~\0\20|\340\4\0\2\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\320\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\134\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\30\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0<\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\200+\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0t\1\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\320\4\0\0\0\0\0\0\320\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\30\5\0\0\0\0\0\0\30\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"<\5\0\0\0\0\0\0<\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\134\5\0\0\0\0\0\0\134\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\200\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\200+\0\0\0\0\0\0\200\13\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\360+\0\0\0\0\0\0\360\13\0\0\0\0\0\0"
"\20\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0X\14\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\15\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\204\16\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5120},
      // gfx942-9e92f40ce834f668.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\4\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\272\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\225\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\204\256.address_space\246global\247.off"
"set\30\245.size\10\253.value_kind\255global_buffer\204\256.address_"
"space\246global\247.offset \245.size\10\253.value_kind\255global_"
"buffer\271.group_segment_fixed_size\0\266.kernarg_segme"
"nt_align\10\265.kernarg_segment_size(\270.max_flat_workg"
"roup_size\315\1\0\245.name\254tlaunch_copy\273.private_segment"
"_fixed_size\0\253.sgpr_count\23\261.sgpr_spill_count\0\247.sy"
"mbol\257tlaunch_copy.kd\270.uniform_work_group_size\1\263."
"uses_dynamic_stack\302\253.vgpr_count\10\261.vgpr_spill_cou"
"nt\0\257.wavefront_size@\255amdhsa.target\271amdgcn-amd-am"
"dhsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0\340\1\0\0\0\0\0\0\16\0\0\0\21\0\6\0\200\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0"
"\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunc"
"h_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0\200\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\200\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\1\216\6\0\200\276\0\0\0\322\0\5\5\0\201\0\2(\202\0\10$\201X\12~\0\0\210}"
"\202\0\4(\203\0\6(\5\11\0\0\202\2\10$\0\2\210}\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\5\11\2\0\202\4\10$\0\4\210}"
"\377\0\206\276\376\377\377\177\2\1\210\276\5\11\4\0\202\6\10$\0\6\210}\11\377\11\206\377\377\0\0\6\0\212\276\5\11\6\0\0\20P\340\0\4\1\200"
"\0\20P\340\1\5\1\200\0\20P\340\2\6\1\200\0\20P\340\3\7\1\200\7\0\213\276s\17\214\277\4\13\10~r\17\214\277\5\13\12~q\17\214\277"
"\6\13\14~p\17\214\277\7\13\16~\0\20p\340\0\4\2\200\0\20p\340\1\5\2\200\0\20p\340\2\6\2\200\0\20p\340\3\7\2\200\0\0\201\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0\320\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\134\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\30\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0<\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\0,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0\340\1\0\0\0\0\0\0^\1\0\0\21\0\6\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"\320\4\0\0\0\0\0\0\320\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\30\5\0\0\0\0\0\0\30\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0<\5\0\0\0\0\0\0<\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\134\5\0\0\0\0\0\0\134\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"\0\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\0,\0\0\0\0\0\0\0\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p,\0\0\0\0\0\0p\14\0\0\0\0\0\0\220\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\330\14\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\16\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\17\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5248},
      // gfx942-b53b17be876cd9f3.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\200\6\0\0\0\0\0\0\200\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\200\14\0\0\0\0\0\0\200,\0\0\0\0\0\0\200,\0\0\0\0\0\0p\0\0\0\0\0\0\0\200\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\200\14\0\0\0\0\0\0\200,\0\0\0\0\0\0\200,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\200\14\0\0\0\0\0\0\200,\0\0\0\0\0\0\200,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\200\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\272\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\225\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\204\256.address_space\246global\247.off"
"set\30\245.size\10\253.value_kind\255global_buffer\204\256.address_"
"space\246global\247.offset \245.size\10\253.value_kind\255global_"
"buffer\271.group_segment_fixed_size\0\266.kernarg_segme"
"nt_align\10\265.kernarg_segment_size(\270.max_flat_workg"
"roup_size\315\1\0\245.name\254tlaunch_copy\273.private_segment"
"_fixed_size\0\253.sgpr_count\23\261.sgpr_spill_count\0\247.sy"
"mbol\257tlaunch_copy.kd\270.uniform_work_group_size\1\263."
"uses_dynamic_stack\302\253.vgpr_count\12\261.vgpr_spill_cou"
"nt\0\257.wavefront_size@\255amdhsa.target\271amdgcn-amd-am"
"dhsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0p\2\0\0\0\0\0\0\16\0\0\0\21\0\6\0\200\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0"
"\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunc"
"h_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0\200\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\201\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\0\216\0\0\0(\237\0\2\42\2\0\10\322\0\5\21\0\6\0\210}\200\2\10~\200\2\14~"
"j \200\276\2\0\210\277\0\200P\334\2\0\177\6~\0\376\207\377\0\12(\0\1\0\0\0\0\304\320\6\12\2\0\0 \210\276\2\0\210\277\0\204P\334"
"\2\0\177\4~\10\376\207\377\0\12(\0\2\0\0\12\0\304\320\6\12\2\0\200\2\12~\200\2\16~\12 \210\276\2\0\210\277\0\210P\334\2\0\177\7"
"~\10\376\207\377\0\4(\0\3\0\0\237\4\6\42\10\0\304\320\6\4\2\0\10 \206\276\17\0\211\277~\6\376\207\0\0\10\322\0\5\11\0j \204\276"
"\23\0\211\277~\4\376\207\0 \204\276\27\0\211\277~\4\376\207\12 \200\276\33\0\211\277~\0\376\207\10 \200\276\37\0\211\277\0\0\201\277\10\0\10\322"
"\2\5\21\0\0\200P\334\10\0\177\5~\6\376\207\0\0\10\322\0\5\11\0j \204\276\355\377\210\277p\17\214\277\6\13\14~\0\200p\334\0\6\177\0"
"~\4\376\207\0 \204\276\351\377\210\277p\17\214\277\4\13\10~\0\204p\334\0\4\177\0~\4\376\207\12 \200\276\345\377\210\277p\17\214\277\7\13\10~"
"\0\210p\334\0\4\177\0~\0\376\207\10 \200\276\341\377\210\277p\17\214\277\5\13\10~\0\0\10\322\2\5\11\0\0\200p\334\0\4\177\0\0\0\201\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\320\4\0\0\0\0\0\0"
"\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\134\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0"
"\365\376\377o\0\0\0\0\30\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0<\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Linker: LLD 22.0.0 (https://github.com/llvm/llvm"
"-project f6ded0be897e2878612dd903f7e8bb85448269e"
"5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\12\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\200,\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0"
"p\2\0\0\0\0\0\0^\1\0\0\21\0\6\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0."
"gnu.hash\0.hash\0.dynstr\0.rodata\0.text\0.dynamic\0.r"
"elro_padding\0.AMDGPU.csdata\0.AMDGPU.gpr_maximums"
"\0.comment\0.symtab\0.shstrtab\0.strtab\0\0tlaunch_cop"
"y.num_vgpr\0tlaunch_copy.num_agpr\0tlaunch_copy.nu"
"mbered_sgpr\0tlaunch_copy.num_named_barrier\0tlaun"
"ch_copy.private_seg_size\0tlaunch_copy.uses_vcc\0t"
"launch_copy.uses_flat_scratch\0tlaunch_copy.has_d"
"yn_sized_stack\0tlaunch_copy.has_recursion\0tlaunc"
"h_copy.has_indirect_call\0amdgpu.max_num_vgpr\0amd"
"gpu.max_num_agpr\0amdgpu.max_num_sgpr\0tlaunch_cop"
"y\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\320\4\0\0\0\0\0\0\320\4\0\0\0\0\0\0"
"H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0"
"\30\5\0\0\0\0\0\0\30\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0<\5\0\0\0\0\0\0<\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\134\5\0\0\0\0\0\0\134\5\0\0\0\0\0\0"
"\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0"
"\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\200\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\200,\0\0\0\0\0\0\200\14\0\0\0\0\0\0"
"p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0"
"\360,\0\0\0\0\0\0\360\14\0\0\0\0\0\0\20\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\14\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\360\14\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
"z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0X\15\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\16\0\0\0\0\0\0"
"\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\204\17\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5376},
      // gfx942-7989322bd0cea1f1.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\14\0\0\0\0\0\0\0,\0\0\0\0\0\0\0,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\4\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\340\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\226\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\271.gr"
"oup_segment_fixed_size\0\266.kernarg_segment_align\10\265"
".kernarg_segment_size(\270.max_flat_workgroup_size\315"
"\1\0\245.name\254tlaunch_copy\273.private_segment_fixed_siz"
"e\0\253.sgpr_count\23\261.sgpr_spill_count\0\247.symbol\257tlaun"
"ch_copy.kd\270.uniform_work_group_size\1\263.uses_dynam"
"ic_stack\302\253.vgpr_count\12\261.vgpr_spill_count\0\257.wavef"
"ront_size@\255amdhsa.target\271amdgcn-amd-amdhsa--gfx9"
"42\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0\304\1\0\0\0\0\0\0\16\0\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0"
"\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0"
"@\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\201\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\2\1\210\276\14\212\2\216\0\0\0\322\0\5\11\0\7\0\200\276\6\0\201\276\202\0\10$\1\0\205\322"
"\4\1\0\0\201X\12~\1\0\210}\0\202\0\216\5\377\5\206\377\377\0\0\5\3\0\0\0\2\2h\5\3\4\0\0\2\2h\377\0\207\276\0p\2\0"
"\377\0\206\276\376\377\377\177\5\3\6\0\0\2\2h\5\3\2\0\0\20P\340\0\6\1\200\0\20P\340\2\7\1\200\0\20P\340\3\10\1\200\0\20P\340"
"\1\11\1\200\11\377\11\206\377\377\0\0\6\0\212\276\7\0\213\276\5\11\10\0s\17\214\277\6\13\0~r\17\214\277\7\13\2~q\17\214\277\10\13\4~"
"p\17\214\277\11\13\6~\0\20|\340\4\0\2\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0@\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0d\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\12\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\0,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0\304\1\0\0\0\0\0\0^\1\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\364\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"\370\4\0\0\0\0\0\0\370\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0d\5\0\0\0\0\0\0d\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\204\5\0\0\0\0\0\0\204\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"\0\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\0,\0\0\0\0\0\0\0\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p,\0\0\0\0\0\0p\14\0\0\0\0\0\0\220\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\14\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\330\14\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\16\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\17\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5248},
      // gfx942-5395dc1e72739ffb.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\14\0\0\0\0\0\0@,\0\0\0\0\0\0@,\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\14\0\0\0\0\0\0@,\0\0\0\0\0\0@,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\14\0\0\0\0\0\0@,\0\0\0\0\0\0@,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\340\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\226\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\271.gr"
"oup_segment_fixed_size\0\266.kernarg_segment_align\10\265"
".kernarg_segment_size(\270.max_flat_workgroup_size\315"
"\1\0\245.name\254tlaunch_copy\273.private_segment_fixed_siz"
"e\0\253.sgpr_count\32\261.sgpr_spill_count\0\247.symbol\257tlaun"
"ch_copy.kd\270.uniform_work_group_size\1\263.uses_dynam"
"ic_stack\302\253.vgpr_count\15\261.vgpr_spill_count\0\257.wavef"
"ront_size@\255amdhsa.target\271amdgcn-amd-amdhsa--gfx9"
"42\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0008\2\0\0\0\0\0\0\16\0\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0"
"\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0"
"@\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\3\0\0\0\301\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\0\216\0\0\0\322\0\5\1\0\7\0\210\276\6\0\211\276\202\0\10$\201\0\2(\5\0\205\322"
"\4\21\0\0\201X\14~\11\0\210}\202\0\4(\203\0\6(\6\13\0\0\202\2\12$\7\0\205\322\5\21\0\0\0\0\304\320\11\2\2\0\2\1\220\276"
"\2\0\304\320\11\4\2\0\1\0\0\321\6\17\2\0\202\4\16$\10\0\205\322\7\21\0\0\2\0\0\321\6\21\12\0\202\6\20$\5\377\5\206\377\377\0\0"
"\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\11\0\205\322\10\21\0\0\10\0\304\320\11\6\2\0\21\377\21\206\377\377\0\0\6\0\222\276\3\0\0\321"
"\6\23\42\0\0\20P\340\0\11\1\200\0\20P\340\1\12\1\200\0\20P\340\2\13\1\200\0\20P\340\3\14\1\200\6\11\0\0\1\0\0\321\6\13\2\0"
"\2\0\0\321\6\17\12\0\3\0\0\321\6\21\42\0\7\0\223\276s\17\214\277\11\13\10~r\17\214\277\12\13\12~q\17\214\277\13\13\14~p\17\214\277"
"\14\13\16~\0\20p\340\0\4\4\200\0\20p\340\1\5\4\200\0\20p\340\2\6\4\200\0\20p\340\3\7\4\200\0\0\201\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0@\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0d\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"@,\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0008\2\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\370\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"d\5\0\0\0\0\0\0d\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0\204\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@,\0\0\0\0\0\0@\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\260,\0\0\0\0\0\0\260\14\0\0\0\0\0\0"
"P\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\14\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\30\15\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\16\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0D\17\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5312},
      // gfx942-afc3b9419b291338.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\300\6\0\0\0\0\0\0\300\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\340\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\226\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\271.gr"
"oup_segment_fixed_size\0\266.kernarg_segment_align\10\265"
".kernarg_segment_size(\270.max_flat_workgroup_size\315"
"\1\0\245.name\254tlaunch_copy\273.private_segment_fixed_siz"
"e\0\253.sgpr_count\24\261.sgpr_spill_count\0\247.symbol\257tlaun"
"ch_copy.kd\270.uniform_work_group_size\1\263.uses_dynam"
"ic_stack\302\253.vgpr_count\12\261.vgpr_spill_count\0\257.wavef"
"ront_size@\255amdhsa.target\271amdgcn-amd-amdhsa--gfx9"
"42\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0\240\2\0\0\0\0\0\0\16\0\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0"
"\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0"
"@\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\201\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\0\216\0\0\0(\237\0\2\42\6\0\210}\200\2\10~\200\2\12~j \200\276\6\0\210\277"
"\2\10\351\321\7\0\2\2\2\0\10\322\2\5\21\0\0\200P\334\2\0\177\5~\0\376\207\377\0\4(\0\1\0\0\0\0\304\320\6\4\2\0\0 \210\276"
"\6\0\210\277\2\12\351\321\7\4\2\2\2\0\10\322\2\5\21\0\0\200P\334\2\0\177\4~\10\376\207\377\0\4(\0\2\0\0\12\0\304\320\6\4\2\0"
"\200\2\14~\200\2\16~\12 \210\276\6\0\210\277\2\14\351\321\7\4\2\2\2\0\10\322\2\5\21\0\0\200P\334\2\0\177\7~\10\376\207\377\0\4("
"\0\3\0\0\237\4\6\42\10\0\304\320\6\4\2\0\10 \214\276\17\0\211\277~\14\376\207\0\0\10\322\0\5\11\0j \204\276\25\0\211\277~\4\376\207"
"\0 \204\276\31\0\211\277~\4\376\207\12 \200\276\35\0\211\277~\0\376\207\10 \200\276!\0\211\277\0\0\201\277\10\6\351\321\7\4\2\2\10\0\10\322"
"\10\5\21\0\0\200P\334\10\0\177\6~\14\376\207\0\0\10\322\0\5\11\0j \204\276\353\377\210\277p\17\214\277\5\13\12~\0\200p\334\0\5\177\0"
"~\4\376\207\0 \204\276\347\377\210\277p\17\214\277\4\13\10~\0\204p\334\0\4\177\0~\4\376\207\12 \200\276\343\377\210\277p\17\214\277\7\13\10~"
"\0\210p\334\0\4\177\0~\0\376\207\10 \200\276\337\377\210\277p\17\214\277\6\13\10~\0\0\10\322\2\5\11\0\0\200p\334\0\4\177\0\0\0\201\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0@\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0d\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\12\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\16\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\300,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0\240\2\0\0\0\0\0\0^\1\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\364\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"\370\4\0\0\0\0\0\0\370\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0d\5\0\0\0\0\0\0d\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\204\5\0\0\0\0\0\0\204\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"\300\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\300,\0\0\0\0\0\0\300\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0000-\0\0\0\0\0\0000\15\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\230\15\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\17\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\304\17\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5440},
      // gfx942-2234bd74f4d21f9c.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\20\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0000\3\0\0\0\0\0\0000\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\31\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\227\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\204\256.address_space\246g"
"lobal\247.offset\20\245.size\10\253.value_kind\255global_buffer\203"
"\247.offset\30\245.size\4\253.value_kind\250by_value\203\247.offset\34\245"
".size\4\253.value_kind\250by_value\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\204\256.a"
"ddress_space\246global\247.offset(\245.size\10\253.value_kind\255"
"global_buffer\271.group_segment_fixed_size\0\266.kernar"
"g_segment_align\10\265.kernarg_segment_size0\270.max_fla"
"t_workgroup_size\315\1\0\245.name\250add_bias\273.private_segm"
"ent_fixed_size\0\253.sgpr_count\26\261.sgpr_spill_count\0\247"
".symbol\253add_bias.kd\270.uniform_work_group_size\1\263.u"
"ses_dynamic_stack\302\253.vgpr_count\5\261.vgpr_spill_coun"
"t\0\257.wavefront_size@\255amdhsa.target\271amdgcn-amd-amd"
"hsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\234\1\0\0\0\0\0\0\12\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\1\2\0\0\0\24\0\0\1\0\0\0,.\227\2\211`\211\250\3\0\0\0"
"\3\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0add_bias\0add_bias.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0"
"\200\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\1\214\276\277\0\2&\10\16\6\222\2\1\200\276"
"\377\0\203\276\0p\2\0\377\0\202\276\376\377\377\177\2\0\376\321\6\2\12\2\201X\6~\10\2\210}\202\2\2$\1\377\1\206\377\377\0\0\3\5\4\0"
"\5\377\5\206\377\377\0\0\2\0\206\276\3\0\207\276\3\3\2\0\0\20P\340\2\4\0\200\377\0\0&\300\0\0\0\0\20P\340\1\1\1\200\200\0\224}"
"\15\377\15\206\377\377\0\0\2\0\216\276\3\0\217\276\3\5\0\0p\17\214\277\4\3\2\2\11\2\2\12\0\20p\340\0\1\3\200\0\0\201\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0000\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\274\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\365\376\377o\0\0\0\0x\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\234\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\23\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"%\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0<\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"W\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\203\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\236\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\273\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\322\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\355\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0>\1\0\0\0\2\10\0\300,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
")\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\234\1\0\0\0\0\0\0002\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0add_bias.num_vgpr\0add_bias.num_agpr\0add_bia"
"s.numbered_sgpr\0add_bias.num_named_barrier\0add_b"
"ias.private_seg_size\0add_bias.uses_vcc\0add_bias."
"uses_flat_scratch\0add_bias.has_dyn_sized_stack\0a"
"dd_bias.has_recursion\0add_bias.has_indirect_call"
"\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu."
"max_num_sgpr\0add_bias\0add_bias.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"0\5\0\0\0\0\0\0000\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0x\5\0\0\0\0\0\0x\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\234\5\0\0\0\0\0\0\234\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\274\5\0\0\0\0\0\0\274\5\0\0\0\0\0\0\26\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0"
"\300\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\300,\0\0\0\0\0\0\300\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0000-\0\0\0\0\0\0000\15\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\230\15\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\17\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\304\17\0\0\0\0\0\0G\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5392},
      // gfx942-7b56280ef1128b28.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\20\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0000\3\0\0\0\0\0\0000\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\31\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\227\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\204\256.address_space\246g"
"lobal\247.offset\20\245.size\10\253.value_kind\255global_buffer\203"
"\247.offset\30\245.size\4\253.value_kind\250by_value\203\247.offset\34\245"
".size\4\253.value_kind\250by_value\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\204\256.a"
"ddress_space\246global\247.offset(\245.size\10\253.value_kind\255"
"global_buffer\271.group_segment_fixed_size\0\266.kernar"
"g_segment_align\10\265.kernarg_segment_size0\270.max_fla"
"t_workgroup_size\315\1\0\245.name\250add_bias\273.private_segm"
"ent_fixed_size\0\253.sgpr_count\25\261.sgpr_spill_count\0\247"
".symbol\253add_bias.kd\270.uniform_work_group_size\1\263.u"
"ses_dynamic_stack\302\253.vgpr_count\6\261.vgpr_spill_coun"
"t\0\257.wavefront_size@\255amdhsa.target\271amdgcn-amd-amd"
"hsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\230\1\0\0\0\0\0\0\12\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\1\2\0\0\0\24\0\0\1\0\0\0,.\227\2\211`\211\250\3\0\0\0"
"\3\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0add_bias\0add_bias.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0"
"\200\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\1\200\276\277\0\2&\10\16\6\222\6\2\4h"
"\10\2\210}\200\2\10~\237\4\6\42j \206\276\4\0\210\277\4\0\10\322\2\5\11\0\0\200P\334\4\0\177\4~\6\376\207\377\0\0&\300\0\0\0"
"\2\0\312\320\200\0\2\0\2j\202\206\2 \206\276\20\0\210\277\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\202\2\0$"
"\0\20P\340\0\0\1\200p\17\214\277\4\1\0\2\11\0\10\12\0\0\10\322\2\5\1\0\0\200p\334\0\4\177\0\0\0\201\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0000\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\274\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\365\376\377o\0\0\0\0x\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\234\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\23\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"%\0\0\0\0\0\361\377\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0<\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"W\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\203\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\236\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\273\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\322\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\355\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0>\1\0\0\0\2\10\0\300,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
")\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\230\1\0\0\0\0\0\0002\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0add_bias.num_vgpr\0add_bias.num_agpr\0add_bia"
"s.numbered_sgpr\0add_bias.num_named_barrier\0add_b"
"ias.private_seg_size\0add_bias.uses_vcc\0add_bias."
"uses_flat_scratch\0add_bias.has_dyn_sized_stack\0a"
"dd_bias.has_recursion\0add_bias.has_indirect_call"
"\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu."
"max_num_sgpr\0add_bias\0add_bias.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"0\5\0\0\0\0\0\0000\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0x\5\0\0\0\0\0\0x\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\234\5\0\0\0\0\0\0\234\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\274\5\0\0\0\0\0\0\274\5\0\0\0\0\0\0\26\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0"
"\300\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\300,\0\0\0\0\0\0\300\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0000-\0\0\0\0\0\0000\15\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\230\15\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\17\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\304\17\0\0\0\0\0\0G\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5392},
      // gfx942-939b679a847a4760.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0\200\4\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\200\13\0\0\0\0\0\0\200+\0\0\0\0\0\0\200+\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\200\4\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\237\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\225\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\203\247.offset\10\245.size\4\253.value_kind\250by_va"
"lue\203\247.offset\14\245.size\4\253.value_kind\250by_value\204\256.addr"
"ess_space\246global\247.offset\20\245.size\10\253.value_kind\255glo"
"bal_buffer\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\271.group_segment_fixed"
"_size\0\266.kernarg_segment_align\10\265.kernarg_segment_"
"size \270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_"
"fill\273.private_segment_fixed_size\0\253.sgpr_count\21\261."
"sgpr_spill_count\0\247.symbol\257tlaunch_fill.kd\270.unifo"
"rm_work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_c"
"ount\10\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa"
".target\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version"
"\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0"
"T\1\0\0\0\0\0\0\16\0\0\0\21\0\6\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0"
"\0\0\0\4\10\0\220\0\1\0\0\0\32{~\321\267\256\77\214\3\0\0\0\3\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0tlaunch_fill\0tlaunch_fill.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0 \0\0\0\0\0\0\0\200\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\200\0\257\0\224\0\0\0\10\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\12\300\10\0\0\0\0\2\6\300\30\0\0\0\177\300\214\2778\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\2\1\200\276\12\212\2\216\0\0\0\322\0\5\11\0\202\0\2$\201X\4~\5\0\210}\1\377\1\206"
"\377\377\0\0\377\0\203\276\0p\2\0\377\0\202\276\376\377\377\177\4\2\10~\4\2\12~\4\2\14~\4\2\16~\2\3\0\0\0\20|\340\0\4\0\200"
"\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\270\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0D\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\0\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0$\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\200+\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0T\1\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_fill.num_vgpr\0tlaun"
"ch_fill.num_agpr\0tlaunch_fill.numbered_sgpr\0tlau"
"nch_fill.num_named_barrier\0tlaunch_fill.private_"
"seg_size\0tlaunch_fill.uses_vcc\0tlaunch_fill.uses"
"_flat_scratch\0tlaunch_fill.has_dyn_sized_stack\0t"
"launch_fill.has_recursion\0tlaunch_fill.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_fill\0tlaunch_fill.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\270\4\0\0\0\0\0\0\270\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"$\5\0\0\0\0\0\0$\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0D\5\0\0\0\0\0\0D\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\200\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\200+\0\0\0\0\0\0\200\13\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\360+\0\0\0\0\0\0\360\13\0\0\0\0\0\0"
"\20\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\13\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0X\14\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\360\15\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\204\16\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5120},
      // gfx942-adef488ba9e7ec3c.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\20\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\300\13\0\0\0\0\0\0\300+\0\0\0\0\0\0\300+\0\0\0\0\0\0p\0\0\0\0\0\0\0@\4\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\300\13\0\0\0\0\0\0\300+\0\0\0\0\0\0\300+\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\300\13\0\0\0\0\0\0\300+\0\0\0\0\0\0\300+\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"@\4\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\237\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\225\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\203\247.offset\10\245.size\4\253.value_kind\250by_va"
"lue\203\247.offset\14\245.size\4\253.value_kind\250by_value\204\256.addr"
"ess_space\246global\247.offset\20\245.size\10\253.value_kind\255glo"
"bal_buffer\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\271.group_segment_fixed"
"_size\0\266.kernarg_segment_align\10\265.kernarg_segment_"
"size \270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_"
"fill\273.private_segment_fixed_size\0\253.sgpr_count\21\261."
"sgpr_spill_count\0\247.symbol\257tlaunch_fill.kd\270.unifo"
"rm_work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_c"
"ount\4\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa"
".target\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version"
"\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0"
"\250\1\0\0\0\0\0\0\16\0\0\0\21\0\6\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0"
"\0\0\0\4\10\0\220\0\1\0\0\0\32{~\321\267\256\77\214\3\0\0\0\3\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0tlaunch_fill\0tlaunch_fill.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0 \0\0\0\0\0\0\0\200\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\257\0\224\0\0\0\10\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\12\300\10\0\0\0\0\2\6\300\30\0\0\0\177\300\214\2778\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\12\212\0\216\0\0\0(\237\0\2\42\2\0\10\322\0\5\11\0\5\0\210}j \200\276\3\0\210\277"
"\4\2\2~\0\200p\334\2\1\177\0~\0\376\207\377\0\2(\0\1\0\0\5\2\210}j \200\276\3\0\210\277\4\2\2~\0\204p\334\2\1\177\0"
"~\0\376\207\377\0\2(\0\2\0\0\5\2\210}j \200\276\3\0\210\277\4\2\2~\0\210p\334\2\1\177\0~\0\376\207\377\0\0(\0\3\0\0"
"\5\0\210}j \200\276\6\0\210\277\237\0\2\42\0\0\10\322\0\5\11\0\4\2\4~\0\200p\334\0\2\177\0\0\0\201\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\270\4\0\0\0\0\0\0"
"\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0D\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0"
"\365\376\377o\0\0\0\0\0\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0$\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Linker: LLD 22.0.0 (https://github.com/llvm/llvm"
"-project f6ded0be897e2878612dd903f7e8bb85448269e"
"5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\4\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\13\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\300+\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0"
"\250\1\0\0\0\0\0\0^\1\0\0\21\0\6\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0."
"gnu.hash\0.hash\0.dynstr\0.rodata\0.text\0.dynamic\0.r"
"elro_padding\0.AMDGPU.csdata\0.AMDGPU.gpr_maximums"
"\0.comment\0.symtab\0.shstrtab\0.strtab\0\0tlaunch_fil"
"l.num_vgpr\0tlaunch_fill.num_agpr\0tlaunch_fill.nu"
"mbered_sgpr\0tlaunch_fill.num_named_barrier\0tlaun"
"ch_fill.private_seg_size\0tlaunch_fill.uses_vcc\0t"
"launch_fill.uses_flat_scratch\0tlaunch_fill.has_d"
"yn_sized_stack\0tlaunch_fill.has_recursion\0tlaunc"
"h_fill.has_indirect_call\0amdgpu.max_num_vgpr\0amd"
"gpu.max_num_agpr\0amdgpu.max_num_sgpr\0tlaunch_fil"
"l\0tlaunch_fill.kd\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\264\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\270\4\0\0\0\0\0\0\270\4\0\0\0\0\0\0"
"H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0"
"\0\5\0\0\0\0\0\0\0\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0$\5\0\0\0\0\0\0$\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0D\5\0\0\0\0\0\0D\5\0\0\0\0\0\0"
"\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0"
"\200\5\0\0\0\0\0\0\200\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\300\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\300+\0\0\0\0\0\0\300\13\0\0\0\0\0\0"
"p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0"
"0,\0\0\0\0\0\0000\14\0\0\0\0\0\0\320\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\14\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\14\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
"z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\230\14\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\16\0\0\0\0\0\0"
"\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\304\16\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5184},
      // gfx942-0c98e2699fec6b48.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\15\0\0\0\0\0\0\0-\0\0\0\0\0\0\0-\0\0\0\0\0\0p\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\15\0\0\0\0\0\0\0-\0\0\0\0\0\0\0-\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\15\0\0\0\0\0\0\0-\0\0\0\0\0\0\0-\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\340\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\226\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\271.gr"
"oup_segment_fixed_size\0\266.kernarg_segment_align\10\265"
".kernarg_segment_size(\270.max_flat_workgroup_size\315"
"\1\0\245.name\254tlaunch_copy\273.private_segment_fixed_siz"
"e\0\253.sgpr_count\23\261.sgpr_spill_count\0\247.symbol\257tlaun"
"ch_copy.kd\270.uniform_work_group_size\1\263.uses_dynam"
"ic_stack\302\253.vgpr_count\21\261.vgpr_spill_count\0\257.wavef"
"ront_size@\255amdhsa.target\271amdgcn-amd-amdhsa--gfx9"
"42\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0\344\2\0\0\0\0\0\0\16\0\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0"
"\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0"
"@\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\202\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\2\1\210\276\14\212\2\216\202\0\2$\6\0\200\276\2\2\4(\201\4\6(\202\4\14$\201X\16~"
"\0\4\210}\202\4\10(\203\4\12(\7\15\4\0\202\6\14$\0\6\210}\7\0\201\276\5\377\5\206\377\377\0\0\7\15\6\0\202\10\14$\0\10\210}"
"\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\7\15\10\0\202\12\14$\0\12\210}@\2\3\260\13\0\311\321\0\3\5\2\7\15\12\0\0\20P\340"
"\2\6\1\200\0\20P\340\3\10\1\200\0\20P\340\4\11\1\200\0\20P\340\5\12\1\200\201\0\4$\206\0\6$\274\0\10&\213\0\12$\201\0\32 "
"\204\0\30$\2\0\0(\274\2\2&\377\4\4&\300\1\0\0\377\6\6&\0\4\0\0\377\12\12&\0\10\0\0\300\32\32&\4\0\1\322\13\7\20\4"
"\377\30\30&\0\4\0\0\377\0\26(\0\1\0\0\1\0\2\322\1\5\16\4\4\33\4*\200\12\6h\4\0\205\322\0\3\0\0\2\0\377\321\3\31\12\4"
"\202\10\6$\4\0\205\322\13\3\0\0\0\0\210}\377\0\34(\0\2\0\0\377\0\36(\0\3\0\0\200\2\12h\1\0\363\321\1\201\1\2\7\7 \0"
"\202\10\0$\0\26\210}\14\0\205\322\16\3\0\0\202\30\6$\7\1\26\0\0\34\210}\15\0\205\322\17\3\0\0\11\377\11\206\377\377\0\0\6\0\212\276"
"\7\0\213\276\202\32\10$r\17\214\277\0\10\36\330\5\6\10\0p\17\214\277\2\12\36\330\1\11\12\0\177\300\214\277\0\0\212\277\0 n\330\2\0\0\0"
"\7\7\12\0@`n\330\2\0\0\2\0\36\210}\1\0\200\277\7\11\10\0\177\301\214\277\0\20p\340\20\0\2\200\0\20p\340\13\1\2\200\177\300\214\277"
"\0\20p\340\5\2\2\200\0\20p\340\4\3\2\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0@\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0d\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\0-\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0\344\2\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\370\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"d\5\0\0\0\0\0\0d\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0\204\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\0-\0\0\0\0\0\0\0\15\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p-\0\0\0\0\0\0p\15\0\0\0\0\0\0"
"\220\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\15\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\330\15\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\20\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5504},
      // gfx942-a22ff308c822ac17.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\21\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\6\0\0\0\0\0\0"
"\0\26\0\0\0\0\0\0\0\26\0\0\0\0\0\0\300\6\0\0\0\0\0\0\300\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\300\14\0\0\0\0\0\0\300,\0\0\0\0\0\0\300,\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\364\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\340\2\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\226\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\204\256.address_space\246global\247.offset\30\245.size"
"\10\253.value_kind\255global_buffer\204\256.address_space\246glob"
"al\247.offset \245.size\10\253.value_kind\255global_buffer\271.gr"
"oup_segment_fixed_size\0\266.kernarg_segment_align\10\265"
".kernarg_segment_size(\270.max_flat_workgroup_size\315"
"\1\0\245.name\254tlaunch_copy\273.private_segment_fixed_siz"
"e\0\253.sgpr_count\24\261.sgpr_spill_count\0\247.symbol\257tlaun"
"ch_copy.kd\270.uniform_work_group_size\1\263.uses_dynam"
"ic_stack\302\253.vgpr_count\14\261.vgpr_spill_count\0\257.wavef"
"ront_size@\255amdhsa.target\271amdgcn-amd-amdhsa--gfx9"
"42\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\22\3\7\0\0\26\0\0\0\0\0\0\210\2\0\0\0\0\0\0\16\0\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0"
"\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.k"
"d\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0(\0\0\0\0\0\0\0"
"@\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\201\0\257\0\230\0\0\0\10\0\12\0\0\0\0\0"
"\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\177\300\214\277:\0\202\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\14\212\0\216\0\0\0(\237\0\2\42\2\0\10\322\0\5\21\0\6\0\210}\200\2\12~\200\2\16~"
"j \200\276\2\0\210\277\0\200P\334\2\0\177\7~\0\376\207\377\0\2(\0\1\0\0\0\0\304\320\6\2\2\0\0 \210\276\2\0\210\277\0\204P\334"
"\2\0\177\5~\10\376\207\377\0\10(\0\2\0\0\12\0\304\320\6\10\2\0\200\2\14~\200\2\20~\12 \210\276\2\0\210\277\0\210P\334\2\0\177\10"
"~\10\376\207\377\0\4(\0\3\0\0\237\4\6\42\10\0\304\320\6\4\2\0\10 \214\276\15\0\211\277~\14\376\207j \204\276\21\0\211\277~\4\376\207"
"\0 \204\276\30\0\211\277~\4\376\207\12 \200\276\37\0\211\277~\0\376\207\10 \200\276&\0\211\277\0\0\201\277\12\0\10\322\2\5\21\0\0\200P\334"
"\12\0\177\6~\14\376\207j \204\276\357\377\210\277\12\14\351\321\7\0\2\2\12\0\10\322\12\5\11\0p\17\214\277\0\200p\334\12\7\177\0~\4\376\207"
"\0 \204\276\350\377\210\277\0\0\351\321\7\2\2\2\0\0\10\322\0\5\11\0p\17\214\277\0\200p\334\0\5\177\0~\4\376\207\12 \200\276\341\377\210\277"
"\0\4\351\321\7\10\2\2\0\0\10\322\0\5\11\0p\17\214\277\0\200p\334\0\10\177\0~\0\376\207\10 \200\276\332\377\210\277\0\0\351\321\7\4\2\2"
"\0\0\10\322\0\5\11\0p\17\214\277\0\200p\334\0\6\177\0\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0\370\4\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\204\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0@\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0d\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\16\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\300,\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\26\0\0\0\0\0\0\210\2\0\0\0\0\0\0^\1\0\0\21\0\6\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\364\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"\370\4\0\0\0\0\0\0\370\4\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0d\5\0\0\0\0\0\0d\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\204\5\0\0\0\0\0\0\204\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\300\5\0\0\0\0\0\0\300\5\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\26\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"\300\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\300,\0\0\0\0\0\0\300\14\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0000-\0\0\0\0\0\0000\15\0\0\0\0\0\0\320\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0000\15\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\230\15\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\17\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\304\17\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5440},
      // gfx942-7b59ba21abbf1d1d.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\22\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\7\0\0\0\0\0\0@\7\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\16\0\0\0\0\0\0@.\0\0\0\0\0\0@.\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\1\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\16\0\0\0\0\0\0@.\0\0\0\0\0\0@.\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\16\0\0\0\0\0\0@.\0\0\0\0\0\0@.\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\26\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\14\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\34\3\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0"
"\201\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\6\0\200\276\2\1\214\276"
"\16\212\2\216\1G\2~\200\1\206\201\0\0\0\322\0\5\11\0\16\377\2\223\25\0\1\0\377\2\2\12\376\377\177O\1\17\2~\2\0\4h\2\4\6*"
"\7\237\3\220\4\0\205\322\6\2\2\0\4\0\206\322\1\11\2\0\1\11\2h\4\0\206\322\3\3\2\0\5\0\205\322\4\3\0\0\3\13\6j\201\10\12h"
"\1\6\226}\2\3\3\210\5\377\5\206\377\377\0\0\4\13\10\0\1\6\12l\3\13\6\0\201\10\12h\1\6\226}\377\0\206\276\376\377\377\177\15\377\15\206"
"\377\377\0\0\4\13\6\0\201\4\12h\2\12\12*\6\0\206\322\5\3\2\0\6\0\205\322\6\3\0\0\5\15\12j\1\12\14l\1\12\226}\3\6\6*"
"\3\6\6l\5\15\12\0\1\12\14l\1\12\226}\4\0\205\322\3\17\0\0\0\11\10j\5\15\12\0\202\4\14h\2\14\14*\7\0\206\322\6\3\2\0"
"\7\0\205\322\7\3\0\0\203\4\4h\6\17\14j\2\4\4*\1\14\16l\1\14\226}\1\0\206\322\2\3\2\0\1\0\205\322\1\3\0\0\6\17\14\0"
"\1\14\16l\1\14\226}\2\3\2j\1\2\4l\6\17\14\0\1\2\226}\2\12\12*\2\14\14*\1\5\2\0\1\2\4l\1\2\226}\2\12\12l"
"\2\14\14l\1\5\2\0\2\2\2*\2\2\2l\2\0\205\322\4\23\0\0\5\0\205\322\5\23\0\0\6\0\205\322\6\23\0\0\1\0\205\322\1\23\0\0"
"\2\0\376\321\3\5\12\2\201X\16~\0\0\210}\377\0\207\276\0p\2\0\1\0\376\321\1\7\12\2\7\5\0\0\2\0\376\321\3\13\12\2\5\0\376\321"
"\3\15\12\2\7\5\4\0\7\13\12\0\7\3\2\0\0\20P\340\0\10\1\200\0\20P\340\2\11\1\200\0\20P\340\5\12\1\200\0\20P\340\1\13\1\200"
"\0\0\205\322\3\21\0\0\0\0\376\321\0\11\12\2\6\0\216\276\7\0\217\276\7\1\0\0p\17\214\277\0\20|\340\0\10\3\200\0\0\201\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0@.\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\34\3\0\0\0\0\0\0^\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0"
"@\7\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"@.\0\0\0\0\0\0@\16\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\260.\0\0\0\0\0\0\260\16\0\0\0\0\0\0P\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\16\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\16\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\16\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\30\17\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0D\21\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 5824},
      // gfx942-abddb8b6d6d49497.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\23\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\26\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\21\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\374\3\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0"
"\202\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\2\1\214\276\16\212\0\216"
"\200\1\203\201\1G\2~\0\0\0(\16\377\2\223\25\0\1\0\2\0\12h\377\2\2\12\376\377\177O\1\17\2~\2\12\12*\377\0\4(\0\1\0\0"
"\377\0\6(\0\2\0\0\6\0\205\322\3\2\2\0\6\0\206\322\1\15\2\0\1\15\2h\6\0\206\322\5\3\2\0\7\0\205\322\6\3\0\0\5\17\12j"
"\201\14\16h\1\12\226}\377\0\10(\0\3\0\0\7\237\0\220\6\17\14\0\1\12\16l\5\17\12\0\201\14\16h\1\12\226}\2\0\0\210\6\0\212\276"
"\6\17\12\0\2\4\16h\2\16\16*\10\0\206\322\7\3\2\0\11\0\205\322\10\3\0\0\7\23\16j\201\20\22h\1\16\226}\0\12\12*\0\12\12l"
"\10\23\20\0\1\16\22l\7\23\16\0\201\20\22h\1\16\226}\6\0\205\322\5\17\0\0\0\15\14j\10\23\16\0\2\6\22h\2\22\22*\12\0\206\322"
"\11\3\2\0\13\0\205\322\12\3\0\0\11\27\22j\201\24\26h\1\22\226}\0\16\16*\0\16\16l\12\27\24\0\1\22\26l\11\27\22\0\201\24\26h"
"\1\22\226}\10\0\205\322\7\17\0\0\2\21\20j\12\27\22\0\2\10\26h\2\26\26*\1\0\206\322\13\3\2\0\14\0\205\322\1\3\0\0\13\31\26j"
"\201\2\30h\1\26\226}\0\22\22*\0\22\22l\1\31\2\0\1\26\30l\13\31\26\0\201\2\30h\1\26\226}\12\0\205\322\11\17\0\0\15\0\205\322"
"\10\23\0\0\1\31\2\0\0\2\2*\14\0\205\322\6\23\0\0\0\2\2l\14\0\376\321\5\31\12\2\201X ~\12\0\210}\3\25\24j\13\0\205\322"
"\1\17\0\0\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\20\31\0\0\14\0\376\321\7\33\12\2\0\0\304\320\12\4\2\0"
"\16\0\205\322\12\23\0\0\4\27\26j\2\0\0\321\20\31\2\0\0\20P\340\0\14\1\200\0\20P\340\2\15\1\200\0\0\376\321\11\35\12\2\2\0\304\320"
"\12\6\2\0\17\0\205\322\13\23\0\0\2\0\376\321\1\37\12\2\0\0\0\321\20\1\12\0\0\20P\340\0\0\1\200\12\0\304\320\12\10\2\0\3\0\205\322"
"\5\21\0\0\3\0\376\321\3\15\12\2\2\0\0\321\20\5*\0\0\20P\340\2\2\1\200\4\0\205\322\7\21\0\0\15\377\15\206\377\377\0\0\6\0\216\276"
"\7\0\217\276\20\7\6\0\5\0\205\322\11\21\0\0\1\0\205\322\1\21\0\0s\17\214\277\0\20p\340\3\14\3\200\3\0\376\321\4\21\12\2\3\0\0\321"
"\20\7\2\0s\17\214\277\0\20p\340\3\15\3\200\3\0\376\321\5\25\12\2\3\0\0\321\20\7\12\0s\17\214\277\0\20p\340\3\0\3\200\0\0\376\321"
"\1\27\12\2\0\0\0\321\20\1*\0s\17\214\277\0\20p\340\0\2\3\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\0/\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\374\3\0\0\0\0\0\0^\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
"@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0"
"\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\0/\0\0\0\0\0\0\0\17\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p/\0\0\0\0\0\0p\17\0\0\0\0\0\0\220\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\330\17\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\21\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\22\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6016},
      // gfx942-28070f5fc217fa70.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\24\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\20\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\32\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\26\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\364\4\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\5\0\0\0"
"\302\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\16\212\0\216\0070\217\276\0\0\42(\17\14\0~"
"\200\17\201\201\16\377\14\223\25\0\1\0\14\42\2h\0G\0~\14\2\2*\7\237\20\220\377\42\30(\0\1\0\0\377\0\0\12\376\377\177O\0\17\0~"
"\14\20\0\210\377\42\34(\0\2\0\0\377\42 (\0\3\0\0\2\0\205\322\1\0\2\0\2\0\206\322\0\5\2\0\0\5\6h\0\0\206\322\1\7\2\0"
"\2\0\205\322\0\37\0\0\1\5\2j\201\0\4h\17\2\226}\14\2\14~\200\2$~\0\5\0\0\17\2\4l\1\5\2\0\201\0\4h\17\2\226}"
"\14\30\2h\14\2\16*\0\5\0\0\0\0\0*\0\0\4l\14\34\2h\0\0\205\322\2\17\0\0\14\2\32*\14 \2h\21\1\0j\14\2\36*"
"\4\0\350\321\7\7\2\2\12\0\350\321\15\7\2\2\10\0\350\321\17\7\2\2\237\0\2\42\237\4\6\42\6\42\210}\200\2\42~j \200\276\10\0\210\277"
"\22\12\351\321\0\23\0\2\22\0\10\322\22\5\21\0\22\0\10\322\2\5I\4\0\200P\334\22\0\177\22~\0\376\207\20\14\10*\6\0\205\322\5\37\0\0"
"\7\15\14j\201\12\16h\0\0\313\320\17\14\2\0\14\2\6~\200\2&~\5\0\0\321\5\17\2\0\17\14\16l\6\0\0\321\6\17\2\0\201\12\16h"
"\0\0\313\320\17\14\2\0\1\0\200\277\5\0\0\321\5\17\2\0\5\11\12*\5\11\14j\4\0\205\322\6\17\0\0\14\11\10j\237\10\12\42\237\14\16\42"
"\0\0\304\320\6\30\2\0\0 \212\276\10\0\210\277\24\22\351\321\4\23\0\2\24\0\10\322\24\5\21\0\24\0\10\322\6\5Q\4\0\200P\334\24\0\177\23"
"~\12\376\207\10\0\205\322\13\37\0\0\15\21\20j\201\26\24h\12\0\313\320\17\20\2\0\20\6\6*\14\2\16~\12\0\0\321\13\25*\0\17\20\26l"
"\10\0\0\321\10\27*\0\201\24\26h\12\0\313\320\17\20\2\0\14\0\304\320\6\34\2\0\0\0\200\277\10\0\0\321\12\27*\0\10\7\20*\10\7\30j"
"\3\0\205\322\14\17\0\0\16\7\24j\237\24\26\42\237\30\32\42\14 \212\276\10\0\210\277\24\22\351\321\12\23\0\2\24\0\10\322\24\5\21\0\24\0\10\322"
"\14\5Q\4\0\200P\334\24\0\177\21~\12\376\207\20\16\6*\7\0\205\322\11\37\0\0\17\17\16j\201\22\20h\12\0\313\320\17\16\2\0\1\0\200\277"
"\10\0\0\321\11\21*\0\17\16\22l\7\0\0\321\7\23*\0\201\20\22h\12\0\313\320\17\16\2\0\1\0\200\277\7\0\0\321\10\23*\0\7\7\16*"
"\7\7\34j\3\0\205\322\16\17\0\0\20\7\20j\237\20\22\42\237\34\36\42\12\0\304\320\6 \2\0\200\2\6~\12 \206\276\15\0\211\277~\6\376\207"
"j \204\276\25\0\211\277~\4\376\207\0 \204\276\36\0\211\277~\4\376\207\14 \200\276'\0\211\277~\0\376\207\12 \200\2760\0\211\277\0\0\201\277"
"\24\16\351\321\10\23\0\2\24\0\10\322\24\5\21\0\24\0\10\322\16\5Q\4\0\200P\334\24\0\177\3~\6\376\207j \204\276\353\377\210\277\24\6\351\321"
"\2\21\0\2\24\0\10\322\24\5\11\0\0\0\10\322\0\5Q\4p\17\214\277\0\200p\334\0\22\177\0~\4\376\207\0 \204\276\342\377\210\277\0\0\351\321"
"\6\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\4\5\1\4p\17\214\277\0\200p\334\0\23\177\0~\4\376\207\14 \200\276\331\377\210\277\0\4\351\321"
"\14\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\12\5\1\4p\17\214\277\0\200p\334\0\21\177\0~\0\376\207\12 \200\276\320\377\210\277\0\0\351\321"
"\16\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\10\5\1\4p\17\214\277\0\200p\334\0\3\177\0\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\26\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\0 \0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\364\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\0 \0\0\0\0\0\0\0\20\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p \0\0\0\0\0\0p\20\0\0\0\0\0\0"
"\220\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\330\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\22\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\23\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6272},
      // gfx942-cc5061fd91cbde7e.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\23\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\17\0\0\0\0\0\0\0/\0\0\0\0\0\0\0/\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\34\3\0\0\0\0\0\0\34\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\6\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\227\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\204\256.address_space\246global\247.offset \245.size\10\253.value_k"
"ind\255global_buffer\204\256.address_space\246global\247.offset"
"(\245.size\10\253.value_kind\255global_buffer\271.group_segmen"
"t_fixed_size\0\266.kernarg_segment_align\10\265.kernarg_s"
"egment_size0\270.max_flat_workgroup_size\315\1\0\245.name\254t"
"launch_copy\273.private_segment_fixed_size\0\253.sgpr_c"
"ount\26\261.sgpr_spill_count\0\247.symbol\257tlaunch_copy.kd"
"\270.uniform_work_group_size\1\263.uses_dynamic_stack\302\253"
".vgpr_count\21\261.vgpr_spill_count\0\257.wavefront_size@"
"\255amdhsa.target\271amdgcn-amd-amdhsa--gfx942\256amdhsa."
"version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0"
"\0\27\0\0\0\0\0\0\354\3\0\0\0\0\0\0\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0"
"\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0"
"\202\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\2\1\214\276\16\212\0\216"
"\200\1\203\201\1G\2~\0\0\0(\16\377\2\223\25\0\1\0\2\0\12h\377\2\2\12\376\377\177O\1\17\2~\2\12\12*\377\0\4(\0\1\0\0"
"\377\0\6(\0\2\0\0\6\0\205\322\3\2\2\0\6\0\206\322\1\15\2\0\1\15\2h\6\0\206\322\5\3\2\0\7\0\205\322\6\3\0\0\5\17\12j"
"\201\14\16h\1\12\226}\377\0\10(\0\3\0\0\7\237\0\220\6\17\14\0\1\12\16l\5\17\12\0\201\14\16h\1\12\226}\2\0\0\210\6\0\211\276"
"\6\17\12\0\2\4\16h\2\16\16*\10\0\206\322\7\3\2\0\11\0\205\322\10\3\0\0\7\23\16j\201\20\22h\1\16\226}\0\12\12*\0\12\12l"
"\10\23\20\0\1\16\22l\7\23\16\0\201\20\22h\1\16\226}\6\0\205\322\5\17\0\0\0\15\14j\10\23\16\0\2\6\22h\2\22\22*\12\0\206\322"
"\11\3\2\0\13\0\205\322\12\3\0\0\11\27\22j\201\24\26h\1\22\226}\0\16\16*\0\16\16l\12\27\24\0\1\22\26l\11\27\22\0\201\24\26h"
"\1\22\226}\10\0\205\322\7\17\0\0\2\21\20j\12\27\22\0\2\10\26h\2\26\26*\1\0\206\322\13\3\2\0\14\0\205\322\1\3\0\0\13\31\26j"
"\201\2\30h\1\26\226}\0\22\22*\0\22\22l\1\31\2\0\1\26\30l\13\31\26\0\201\2\30h\1\26\226}\12\0\205\322\11\17\0\0\201X\32~"
"\1\31\2\0\0\2\2*\0\2\2l\14\0\376\321\5\15\12\2\11\0\210}\3\25\24j\13\0\205\322\1\17\0\0\15\31\0\0\14\0\376\321\7\21\12\2"
"\0\0\304\320\11\4\2\0\4\27\26j\2\0\304\320\11\6\2\0\2\0\0\321\15\31\2\0\14\0\376\321\11\25\12\2\5\377\5\206\377\377\0\0\377\0\207\276"
"\0p\2\0\377\0\206\276\376\377\377\177\3\0\0\321\15\31\12\0\14\0\376\321\1\27\12\2\12\0\304\320\11\10\2\0\5\0\205\322\5\21\0\0\5\0\376\321"
"\5\15\12\2\4\0\0\321\15\31*\0\0\20P\340\0\14\1\200\0\20P\340\2\16\1\200\0\20P\340\3\17\1\200\0\20P\340\4\20\1\200\7\0\205\322"
"\7\21\0\0\15\377\15\206\377\377\0\0\6\0\216\276\7\0\217\276\15\13\12\0\11\0\205\322\11\21\0\0\1\0\205\322\1\21\0\0s\17\214\277\14\13\0~"
"r\17\214\277\16\13\4~q\17\214\277\17\13\6~p\17\214\277\20\13\10~\0\20p\340\5\0\3\200\0\0\376\321\7\21\12\2\0\0\0\321\15\1\2\0"
"\0\20p\340\0\2\3\200\0\0\376\321\11\25\12\2\0\0\0\321\15\1\12\0\0\20p\340\0\3\3\200\0\0\376\321\1\27\12\2\0\0\0\321\15\1*\0"
"\0\20p\340\0\4\3\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\6\0\0\0\0\0\0\0 \5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0"
"\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0h\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\214\5\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0.0 (https://gith"
"ub.com/llvm/llvm-project f6ded0be897e2878612dd90"
"3f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0\0/\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\354\3\0\0\0\0\0\0^\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\0.note\0.dynsym\0.gnu.hash\0.hash\0.dynstr\0.rodata\0."
"text\0.dynamic\0.relro_padding\0.AMDGPU.csdata\0.AMD"
"GPU.gpr_maximums\0.comment\0.symtab\0.shstrtab\0.str"
"tab\0\0tlaunch_copy.num_vgpr\0tlaunch_copy.num_agpr"
"\0tlaunch_copy.numbered_sgpr\0tlaunch_copy.num_nam"
"ed_barrier\0tlaunch_copy.private_seg_size\0tlaunch"
"_copy.uses_vcc\0tlaunch_copy.uses_flat_scratch\0tl"
"aunch_copy.has_dyn_sized_stack\0tlaunch_copy.has_"
"recursion\0tlaunch_copy.has_indirect_call\0amdgpu."
"max_num_vgpr\0amdgpu.max_num_agpr\0amdgpu.max_num_"
"sgpr\0tlaunch_copy\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\34\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0"
" \5\0\0\0\0\0\0 \5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0h\5\0\0\0\0\0\0h\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\214\5\0\0\0\0\0\0\214\5\0\0\0\0\0\0"
" \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0"
"\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0"
"\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0"
"\0/\0\0\0\0\0\0\0\17\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0"
">\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p/\0\0\0\0\0\0p\17\0\0\0\0\0\0\220\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\17\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\330\17\0\0\0\0\0\0"
"\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\21\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\22\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6016},
      // gfx942-21986937c12892e0.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\24\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\20\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\34\3\0\0\0\0\0\0\34\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0\6\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\227\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\204\256.address_space\246global\247.offset \245.size\10\253.value_k"
"ind\255global_buffer\204\256.address_space\246global\247.offset"
"(\245.size\10\253.value_kind\255global_buffer\271.group_segmen"
"t_fixed_size\0\266.kernarg_segment_align\10\265.kernarg_s"
"egment_size0\270.max_flat_workgroup_size\315\1\0\245.name\254t"
"launch_copy\273.private_segment_fixed_size\0\253.sgpr_c"
"ount\26\261.sgpr_spill_count\0\247.symbol\257tlaunch_copy.kd"
"\270.uniform_work_group_size\1\263.uses_dynamic_stack\302\253"
".vgpr_count\26\261.vgpr_spill_count\0\257.wavefront_size@"
"\255amdhsa.target\271amdgcn-amd-amdhsa--gfx942\256amdhsa."
"version\222\1\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0"
"\0\27\0\0\0\0\0\0\350\4\0\0\0\0\0\0\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0"
"\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\5\0\0\0"
"\202\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\16\212\0\216\0070\211\276\0\0 (\11\14\0~"
"\200\11\201\201\16\377\14\223\25\0\1\0\14 \2h\0G\0~\14\2\2*\7\237\17\220\377 \30(\0\1\0\0\377\0\0\12\376\377\177O\0\17\0~"
"\14\17\0\210\377 \34(\0\2\0\0\377 \42(\0\3\0\0\2\0\205\322\1\0\2\0\2\0\206\322\0\5\2\0\0\5\6h\0\0\206\322\1\7\2\0"
"\2\0\205\322\0\23\0\0\1\5\2j\201\0\4h\11\2\226}\14\2\14~\200\2$~\0\5\0\0\11\2\4l\1\5\2\0\201\0\4h\11\2\226}"
"\14\30\2h\14\2\16*\0\5\0\0\0\0\0*\0\0\4l\14\34\2h\0\0\205\322\2\17\0\0\14\2\32*\14\42\2h\20\1\0j\14\2\36*"
"\4\0\350\321\7\7\2\2\12\0\350\321\15\7\2\2\10\0\350\321\17\7\2\2\237\0\2\42\237\4\6\42\6 \210}\200\2 ~j \200\276\6\0\210\277"
"\22\0\10\322\0\5\21\0\22\0\10\322\2\5I\4\0\200P\334\22\0\177\22~\0\376\207\4\0\205\322\5\23\0\0\7\11\10j\17\14\6*\201\12\14h"
"\0\0\313\320\11\10\2\0\14\2\20~\0\0\200\277\5\0\0\321\5\15\2\0\11\10\14l\4\0\0\321\4\15\2\0\201\12\14h\0\0\313\320\11\10\2\0"
"\1\0\200\277\4\0\0\321\5\15\2\0\4\7\10*\4\7\14j\3\0\205\322\6\17\0\0\14\7\10j\237\10\12\42\237\14\16\42\0\0\304\320\6\30\2\0"
"\200\2\6~\0 \212\276\6\0\210\277\24\0\10\322\4\5\21\0\24\0\10\322\6\5Q\4\0\200P\334\24\0\177\3~\12\376\207\12\0\205\322\13\23\0\0"
"\15\25\24j\201\26\30h\12\0\313\320\11\24\2\0\17\20\20*\14\2\16~\13\0\0\321\13\31*\0\11\24\30l\12\0\0\321\12\31*\0\201\26\30h"
"\12\0\313\320\11\24\2\0\14\0\304\320\6\34\2\0\0\0\200\277\12\0\0\321\13\31*\0\12\21\24*\12\21\30j\10\0\205\322\14\17\0\0\16\21\24j"
"\237\24\26\42\237\30\32\42\14 \212\276\6\0\210\277\24\0\10\322\12\5\21\0\24\0\10\322\14\5Q\4\0\200P\334\24\0\177\20~\12\376\207\10\0\205\322"
"\11\23\0\0\17\21\20j\201\22\32h\12\0\313\320\11\20\2\0\17\16\16*\0\0\200\277\11\0\0\321\11\33*\0\11\20\32l\10\0\0\321\10\33*\0"
"\201\22\32h\12\0\313\320\11\20\2\0\1\0\200\277\10\0\0\321\11\33*\0\10\17\20*\10\17\34j\7\0\205\322\16\17\0\0\21\17\20j\237\20\22\42"
"\237\34\36\42\12\0\304\320\6\42\2\0\200\2\16~\12 \206\276\15\0\211\277~\6\376\207j \204\276\23\0\211\277~\4\376\207\0 \204\276\35\0\211\277"
"~\4\376\207\14 \200\276'\0\211\277~\0\376\207\12 \200\2761\0\211\277\0\0\201\277\24\0\10\322\10\5\21\0\24\0\10\322\16\5Q\4\0\200P\334"
"\24\0\177\7~\6\376\207j \204\276\355\377\210\277p\17\214\277\22\13\32~\22\6\351\321\2\21\0\2\22\0\10\322\22\5\11\0\0\0\10\322\0\5I\4"
"\0\200p\334\0\15\177\0~\4\376\207\0 \204\276\343\377\210\277p\17\214\277\3\13\4~\0\0\351\321\6\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322"
"\4\5\1\4\0\200p\334\0\2\177\0~\4\376\207\14 \200\276\331\377\210\277p\17\214\277\20\13\4~\0\4\351\321\14\21\0\2\0\0\10\322\0\5\11\0"
"\0\0\10\322\12\5\1\4\0\200p\334\0\2\177\0~\0\376\207\12 \200\276\317\377\210\277p\17\214\277\7\13\4~\0\0\351\321\16\21\0\2\0\0\10\322"
"\0\5\11\0\0\0\10\322\10\5\1\4\0\200p\334\0\2\177\0\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0 \5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0h\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\214\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\26\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\0 \0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\350\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0\34\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0 \5\0\0\0\0\0\0 \5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0h\5\0\0\0\0\0\0h\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\214\5\0\0\0\0\0\0\214\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\0 \0\0\0\0\0\0\0\20\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p \0\0\0\0\0\0p\20\0\0\0\0\0\0"
"\220\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\330\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\22\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\23\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6272},
      // gfx942-0502b4716f53e99d.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\23\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\10\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\26\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\21\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\14\4\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0"
"\202\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\2\1\214\276\16\212\0\216"
"\200\1\203\201\1G\2~\0\0\0(\16\377\2\223\25\0\1\0\2\0\12h\377\2\2\12\376\377\177O\1\17\2~\2\12\12*\377\0\4(\0\1\0\0"
"\377\0\6(\0\2\0\0\6\0\205\322\3\2\2\0\6\0\206\322\1\15\2\0\1\15\2h\6\0\206\322\5\3\2\0\7\0\205\322\6\3\0\0\5\17\12j"
"\201\14\16h\1\12\226}\377\0\10(\0\3\0\0\7\237\0\220\6\17\14\0\1\12\16l\5\17\12\0\201\14\16h\1\12\226}\2\0\0\210\6\0\212\276"
"\6\17\12\0\2\4\16h\2\16\16*\10\0\206\322\7\3\2\0\11\0\205\322\10\3\0\0\7\23\16j\201\20\22h\1\16\226}\0\12\12*\0\12\12l"
"\10\23\20\0\1\16\22l\7\23\16\0\201\20\22h\1\16\226}\6\0\205\322\5\17\0\0\0\15\14j\10\23\16\0\2\6\22h\2\22\22*\12\0\206\322"
"\11\3\2\0\13\0\205\322\12\3\0\0\11\27\22j\201\24\26h\1\22\226}\0\16\16*\0\16\16l\12\27\24\0\1\22\26l\11\27\22\0\201\24\26h"
"\1\22\226}\10\0\205\322\7\17\0\0\2\21\20j\12\27\22\0\2\10\26h\2\26\26*\1\0\206\322\13\3\2\0\14\0\205\322\1\3\0\0\13\31\26j"
"\201\2\30h\1\26\226}\0\22\22*\0\22\22l\1\31\2\0\1\26\30l\13\31\26\0\201\2\30h\1\26\226}\12\0\205\322\11\17\0\0\15\0\205\322"
"\7\23\0\0\1\31\2\0\0\2\2*\14\0\205\322\5\23\0\0\0\2\2l\14\0\376\321\14\15\12\2\201X ~\12\0\210}\3\25\24j\13\0\205\322"
"\1\17\0\0\16\0\205\322\11\23\0\0\20\31\0\0\14\0\376\321\15\21\12\2\0\0\304\320\12\4\2\0\4\27\26j\17\0\205\322\1\23\0\0\2\0\0\321"
"\20\31\2\0\14\0\376\321\16\25\12\2\2\0\304\320\12\6\2\0\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\3\0\0\321"
"\20\31\12\0\14\0\376\321\17\27\12\2\12\0\304\320\12\10\2\0\5\0\205\322\5\21\0\0\5\0\376\321\5\15\12\2\4\0\0\321\20\31*\0\0\20P\340"
"\0\14\1\200\0\20P\340\2\15\1\200\0\20P\340\3\16\1\200\0\20P\340\4\17\1\200\7\0\205\322\7\21\0\0\15\377\15\206\377\377\0\0\6\0\216\276"
"\7\0\217\276\20\13\12\0\11\0\205\322\11\21\0\0\1\0\205\322\1\21\0\0s\17\214\277\14\13\0~r\17\214\277\15\13\4~q\17\214\277\16\13\6~"
"p\17\214\277\17\13\10~\0\20p\340\5\0\3\200\0\0\376\321\7\21\12\2\0\0\0\321\20\1\2\0\0\20p\340\0\2\3\200\0\0\376\321\11\25\12\2"
"\0\0\0\321\20\1\12\0\0\20p\340\0\3\3\200\0\0\376\321\1\27\12\2\0\0\0\321\20\1*\0\0\20p\340\0\4\3\200\0\0\201\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"@/\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\14\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@/\0\0\0\0\0\0@\17\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\260/\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"P\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\30\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\21\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0D\22\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6080},
      // gfx942-43069fc8d5f5d5db.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\23\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\10\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\26\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\21\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\14\4\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0"
"\202\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\2\1\214\276\16\212\0\216"
"\200\1\203\201\1G\2~\0\0\0(\16\377\2\223\25\0\1\0\2\0\12h\377\2\2\12\376\377\177O\1\17\2~\2\12\12*\377\0\4(\0\1\0\0"
"\377\0\6(\0\2\0\0\6\0\205\322\3\2\2\0\6\0\206\322\1\15\2\0\1\15\2h\6\0\206\322\5\3\2\0\7\0\205\322\6\3\0\0\5\17\12j"
"\201\14\16h\1\12\226}\377\0\10(\0\3\0\0\7\237\0\220\6\17\14\0\1\12\16l\5\17\12\0\201\14\16h\1\12\226}\2\0\0\210\6\0\212\276"
"\6\17\12\0\2\4\16h\2\16\16*\10\0\206\322\7\3\2\0\11\0\205\322\10\3\0\0\7\23\16j\201\20\22h\1\16\226}\0\12\12*\0\12\12l"
"\10\23\20\0\1\16\22l\7\23\16\0\201\20\22h\1\16\226}\6\0\205\322\5\17\0\0\0\15\14j\10\23\16\0\2\6\22h\2\22\22*\12\0\206\322"
"\11\3\2\0\13\0\205\322\12\3\0\0\11\27\22j\201\24\26h\1\22\226}\0\16\16*\0\16\16l\12\27\24\0\1\22\26l\11\27\22\0\201\24\26h"
"\1\22\226}\10\0\205\322\7\17\0\0\2\21\20j\12\27\22\0\2\10\26h\2\26\26*\1\0\206\322\13\3\2\0\14\0\205\322\1\3\0\0\13\31\26j"
"\201\2\30h\1\26\226}\0\22\22*\0\22\22l\1\31\2\0\1\26\30l\13\31\26\0\201\2\30h\1\26\226}\12\0\205\322\11\17\0\0\3\25\24j"
"\1\31\2\0\0\2\2*\0\2\2l\14\0\205\322\6\23\0\0\13\0\205\322\1\17\0\0\15\0\205\322\10\23\0\0\14\0\376\321\5\31\12\2\201X ~"
"\12\0\210}\4\27\26j\16\0\205\322\12\23\0\0\20\31\0\0\14\0\376\321\7\33\12\2\0\0\304\320\12\4\2\0\17\0\205\322\13\23\0\0\2\0\304\320"
"\12\6\2\0\2\0\0\321\20\31\2\0\14\0\376\321\11\35\12\2\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\3\0\0\321"
"\20\31\12\0\14\0\376\321\1\37\12\2\12\0\304\320\12\10\2\0\5\0\205\322\5\21\0\0\5\0\376\321\5\15\12\2\4\0\0\321\20\31*\0\0\20P\340"
"\0\14\1\200\0\20P\340\2\15\1\200\0\20P\340\3\16\1\200\0\20P\340\4\17\1\200\7\0\205\322\7\21\0\0\15\377\15\206\377\377\0\0\6\0\216\276"
"\7\0\217\276\20\13\12\0\11\0\205\322\11\21\0\0\1\0\205\322\1\21\0\0s\17\214\277\14\13\0~r\17\214\277\15\13\4~q\17\214\277\16\13\6~"
"p\17\214\277\17\13\10~\0\20p\340\5\0\3\200\0\0\376\321\7\21\12\2\0\0\0\321\20\1\2\0\0\20p\340\0\2\3\200\0\0\376\321\11\25\12\2"
"\0\0\0\321\20\1\12\0\0\20p\340\0\3\3\200\0\0\376\321\1\27\12\2\0\0\0\321\20\1*\0\0\20p\340\0\4\3\200\0\0\201\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"@/\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\14\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@/\0\0\0\0\0\0@\17\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\260/\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"P\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\30\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\21\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0D\22\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6080},
      // gfx942-c7fedbb388860802.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\200\24\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0\0\20\0\0\0\0\0\0\0 \0\0\0\0\0\0\0 \0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\0\20\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\32\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\24\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\370\4\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0"
"\302\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\16\212\0\216\0070\217\276\0\0\20(\17\14\0~"
"\200\17\201\201\16\377\14\223\25\0\1\0\14\20\2h\0G\0~\14\2\2*\7\237\20\220\377\20\34(\0\1\0\0\377\0\0\12\376\377\177O\0\17\0~"
"\14\20\0\210\377\20\32(\0\2\0\0\377\20\22(\0\3\0\0\2\0\205\322\1\0\2\0\2\0\206\322\0\5\2\0\0\5\10h\0\0\206\322\1\11\2\0"
"\2\0\205\322\0\37\0\0\1\5\2j\201\0\4h\17\2\226}\14\2\30~\200\2\26~\0\5\0\0\17\2\4l\1\5\2\0\201\0\4h\17\2\226}"
"\14\34\2h\14\2\42*\0\5\0\0\0\0\0*\0\0\24l\14\32\2h\0\0\205\322\12\17\0\0\14\2 *\14\22\2h\10\1\0j\14\2\36*"
"\2\0\350\321\21\11\2\2\6\0\350\321\20\11\2\2\4\0\350\321\17\11\2\2\237\0\2\42\6\20\210}\200\2\20~j \200\276\10\0\210\277\22\12\351\321"
"\12\23\0\2\22\0\10\322\22\5\21\0\22\0\10\322\0\5I\4\0\200P\334\22\0\177\13~\0\376\207\6\0\205\322\3\37\0\0\21\15\14j\20\30\4*"
"\201\6\30h\0\0\313\320\17\14\2\0\14\2\10~\0\0\200\277\3\0\0\321\3\31\2\0\17\14\30l\6\0\0\321\6\31\2\0\201\6\30h\0\0\313\320"
"\17\14\2\0\1\0\200\277\3\0\0\321\3\31\2\0\3\5\6*\3\5\30j\2\0\205\322\14\17\0\0\16\5\4j\237\4\6\42\0\0\304\320\6\34\2\0"
"\200\2\34~\0 \212\276\10\0\210\277\22\22\351\321\14\23\0\2\22\0\10\322\22\5\21\0\22\0\10\322\2\5I\4\0\200P\334\22\0\177\16~\12\376\207"
"\6\0\205\322\7\37\0\0\20\15\14j\201\16 h\12\0\313\320\17\14\2\0\20\10\10*\14\2\42~\7\0\0\321\7!*\0\17\14 l\6\0\0\321"
"\6!*\0\201\16 h\12\0\313\320\17\14\2\0\14\0\304\320\6\32\2\0\0\0\200\277\6\0\0\321\7!*\0\6\11\14*\6\11 j\4\0\205\322"
"\20\17\0\0\15\11\14j\237\14\16\42\14 \212\276\10\0\210\277\22\22\351\321\20\23\0\2\22\0\10\322\22\5\21\0\22\0\10\322\6\5I\4\0\200P\334"
"\22\0\177\10~\12\376\207\15\0\205\322\5\37\0\0\17\33\32j\201\12\36h\12\0\313\320\17\32\2\0\20\42\10*\0\0\200\277\5\0\0\321\5\37*\0"
"\17\32\36l\15\0\0\321\15\37*\0\201\12\36h\12\0\313\320\17\32\2\0\1\0\200\277\5\0\0\321\5\37*\0\5\11\12*\5\11\32j\4\0\205\322"
"\15\17\0\0\11\11\10j\237\10\12\42\12\0\304\320\6\22\2\0\200\2\22~\12 \206\276\15\0\211\277~\6\376\207j \204\276\25\0\211\277~\4\376\207"
"\0 \204\276\37\0\211\277~\4\376\207\14 \200\276)\0\211\277~\0\376\207\12 \200\2763\0\211\277\0\0\201\277\22\16\351\321\15\23\0\2\22\0\10\322"
"\22\5\21\0\22\0\10\322\4\5I\4\0\200P\334\22\0\177\11~\6\376\207j \204\276\353\377\210\277p\17\214\277\13\13\36~\12\6\351\321\12\21\0\2"
"\12\0\10\322\12\5\11\0\0\0\10\322\0\5)\4\0\200p\334\0\17\177\0~\4\376\207\0 \204\276\341\377\210\277p\17\214\277\16\13\24~\0\0\351\321"
"\14\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\2\5\1\4\0\200p\334\0\12\177\0~\4\376\207\14 \200\276\327\377\210\277p\17\214\277\10\13\4~"
"\0\4\351\321\20\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\6\5\1\4\0\200p\334\0\2\177\0~\0\376\207\12 \200\276\315\377\210\277p\17\214\277"
"\11\13\4~\0\0\351\321\15\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\4\5\1\4\0\200p\334\0\2\177\0\0\0\201\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"\0 \0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0\370\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\11\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0\0 \0\0\0\0\0\0\0\20\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0p \0\0\0\0\0\0p\20\0\0\0\0\0\0"
"\220\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\20\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\330\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0p\22\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\23\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6272},
      // gfx942-d4b4f77de7fc8639.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\24\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\11\0\0\0\0\0\0@\11\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\17\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\17\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0@\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0,\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\230\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\204\256.address"
"_space\246global\247.offset \245.size\10\253.value_kind\255global"
"_buffer\204\256.address_space\246global\247.offset(\245.size\10\253."
"value_kind\255global_buffer\271.group_segment_fixed_si"
"ze\0\266.kernarg_segment_align\10\265.kernarg_segment_siz"
"e0\270.max_flat_workgroup_size\315\1\0\245.name\254tlaunch_cop"
"y\273.private_segment_fixed_size\0\253.sgpr_count\32\261.sgp"
"r_spill_count\0\247.symbol\257tlaunch_copy.kd\270.uniform_"
"work_group_size\1\263.uses_dynamic_stack\302\253.vgpr_coun"
"t\26\261.vgpr_spill_count\0\257.wavefront_size@\255amdhsa.ta"
"rget\271amdgcn-amd-amdhsa--gfx942\256amdhsa.version\222\1\2"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\10\5\0\0\0\0\0\0"
"\16\0\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0"
"\1\0\0\0\16\360|\321+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tla"
"unch_copy\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0000\0\0\0\0\0\0\0\0\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\5\0\0\0"
"\302\0\257\0\234\0\0\0\10\0\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\6\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\16\212\0\216\0070\217\276\0\0 (\17\14\0~"
"\200\17\201\201\16\377\14\223\25\0\1\0\14 \2h\0G\0~\14\2\2*\7\237\20\220\377 \30(\0\1\0\0\377\0\0\12\376\377\177O\0\17\0~"
"\14\20\0\210\377 \34(\0\2\0\0\377 \42(\0\3\0\0\2\0\205\322\1\0\2\0\2\0\206\322\0\5\2\0\0\5\6h\0\0\206\322\1\7\2\0"
"\2\0\205\322\0\37\0\0\1\5\2j\201\0\4h\17\2\226}\14\2\14~\200\2$~\0\5\0\0\17\2\4l\1\5\2\0\201\0\4h\17\2\226}"
"\14\30\2h\14\2\16*\0\5\0\0\0\0\0*\0\0\4l\14\34\2h\0\0\205\322\2\17\0\0\14\2\32*\14\42\2h\20\1\0j\14\2\36*"
"\4\0\350\321\7\7\2\2\12\0\350\321\15\7\2\2\10\0\350\321\17\7\2\2\237\0\2\42\237\4\6\42\6 \210}\200\2 ~j \200\276\10\0\210\277"
"\22\12\351\321\0\23\0\2\22\0\10\322\22\5\21\0\22\0\10\322\2\5I\4\0\200P\334\22\0\177\22~\0\376\207\4\0\205\322\5\37\0\0\7\11\10j"
"\20\14\6*\201\12\14h\0\0\313\320\17\10\2\0\14\2\20~\0\0\200\277\5\0\0\321\5\15\2\0\17\10\14l\4\0\0\321\4\15\2\0\201\12\14h"
"\0\0\313\320\17\10\2\0\1\0\200\277\4\0\0\321\5\15\2\0\4\7\10*\4\7\14j\3\0\205\322\6\17\0\0\14\7\10j\237\10\12\42\237\14\16\42"
"\0\0\304\320\6\30\2\0\200\2\6~\0 \212\276\10\0\210\277\24\22\351\321\4\23\0\2\24\0\10\322\24\5\21\0\24\0\10\322\6\5Q\4\0\200P\334"
"\24\0\177\3~\12\376\207\12\0\205\322\13\37\0\0\15\25\24j\201\26\30h\12\0\313\320\17\24\2\0\20\20\20*\14\2\16~\13\0\0\321\13\31*\0"
"\17\24\30l\12\0\0\321\12\31*\0\201\26\30h\12\0\313\320\17\24\2\0\14\0\304\320\6\34\2\0\0\0\200\277\12\0\0\321\13\31*\0\12\21\24*"
"\12\21\30j\10\0\205\322\14\17\0\0\16\21\24j\237\24\26\42\237\30\32\42\14 \212\276\10\0\210\277\24\22\351\321\12\23\0\2\24\0\10\322\24\5\21\0"
"\24\0\10\322\14\5Q\4\0\200P\334\24\0\177\20~\12\376\207\10\0\205\322\11\37\0\0\17\21\20j\201\22\32h\12\0\313\320\17\20\2\0\20\16\16*"
"\0\0\200\277\11\0\0\321\11\33*\0\17\20\32l\10\0\0\321\10\33*\0\201\22\32h\12\0\313\320\17\20\2\0\1\0\200\277\10\0\0\321\11\33*\0"
"\10\17\20*\10\17\34j\7\0\205\322\16\17\0\0\21\17\20j\237\20\22\42\237\34\36\42\12\0\304\320\6\42\2\0\200\2\16~\12 \206\276\15\0\211\277"
"~\6\376\207j \204\276\25\0\211\277~\4\376\207\0 \204\276\37\0\211\277~\4\376\207\14 \200\276)\0\211\277~\0\376\207\12 \200\2763\0\211\277"
"\0\0\201\277\24\16\351\321\10\23\0\2\24\0\10\322\24\5\21\0\24\0\10\322\16\5Q\4\0\200P\334\24\0\177\7~\6\376\207j \204\276\353\377\210\277"
"p\17\214\277\22\13\32~\22\6\351\321\2\21\0\2\22\0\10\322\22\5\11\0\0\0\10\322\0\5I\4\0\200p\334\0\15\177\0~\4\376\207\0 \204\276"
"\341\377\210\277p\17\214\277\3\13\4~\0\0\351\321\6\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\4\5\1\4\0\200p\334\0\2\177\0~\4\376\207"
"\14 \200\276\327\377\210\277p\17\214\277\20\13\4~\0\4\351\321\14\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\12\5\1\4\0\200p\334\0\2\177\0"
"~\0\376\207\12 \200\276\315\377\210\277p\17\214\277\7\13\4~\0\0\351\321\16\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322\10\5\1\4\0\200p\334"
"\0\2\177\0\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0@\5\0\0\0\0\0\0"
"\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0"
"\365\376\377o\0\0\0\0\210\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Linker: LLD 22.0.0 (https://github.com/llvm/llvm"
"-project f6ded0be897e2878612dd903f7e8bb85448269e"
"5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\26\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0@0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0"
"\10\5\0\0\0\0\0\0^\1\0\0\21\0\6\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0."
"gnu.hash\0.hash\0.dynstr\0.rodata\0.text\0.dynamic\0.r"
"elro_padding\0.AMDGPU.csdata\0.AMDGPU.gpr_maximums"
"\0.comment\0.symtab\0.shstrtab\0.strtab\0\0tlaunch_cop"
"y.num_vgpr\0tlaunch_copy.num_agpr\0tlaunch_copy.nu"
"mbered_sgpr\0tlaunch_copy.num_named_barrier\0tlaun"
"ch_copy.private_seg_size\0tlaunch_copy.uses_vcc\0t"
"launch_copy.uses_flat_scratch\0tlaunch_copy.has_d"
"yn_sized_stack\0tlaunch_copy.has_recursion\0tlaunc"
"h_copy.has_indirect_call\0amdgpu.max_num_vgpr\0amd"
"gpu.max_num_agpr\0amdgpu.max_num_sgpr\0tlaunch_cop"
"y\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0@\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0@\5\0\0\0\0\0\0@\5\0\0\0\0\0\0"
"H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0"
"\210\5\0\0\0\0\0\0\210\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\254\5\0\0\0\0\0\0\254\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\314\5\0\0\0\0\0\0\314\5\0\0\0\0\0\0"
"\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0"
"\0\6\0\0\0\0\0\0\0\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0@\11\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@0\0\0\0\0\0\0@\20\0\0\0\0\0\0"
"p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0"
"\2600\0\0\0\0\0\0\260\20\0\0\0\0\0\0P\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
"z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\30\21\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\22\0\0\0\0\0\0"
"\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0D\23\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6336},
      // gfx942-411a8b1a6f8a1e7a.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\23\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\200\6\0\0\0\0\0\0\200\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\10\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\0\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\17\0\0\0\0\0\0@/\0\0\0\0\0\0@/\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0h\3\0\0\0\0\0\0h\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0R\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\231\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\203\247.offset "
"\245.size\4\253.value_kind\250by_value\204\256.address_space\246glo"
"bal\247.offset(\245.size\10\253.value_kind\255global_buffer\204\256."
"address_space\246global\247.offset0\245.size\10\253.value_kind"
"\255global_buffer\271.group_segment_fixed_size\0\266.kerna"
"rg_segment_align\10\265.kernarg_segment_size8\270.max_fl"
"at_workgroup_size\315\1\0\245.name\254tlaunch_copy\273.private"
"_segment_fixed_size\0\253.sgpr_count\27\261.sgpr_spill_co"
"unt\0\247.symbol\257tlaunch_copy.kd\270.uniform_work_group"
"_size\1\263.uses_dynamic_stack\302\253.vgpr_count\24\261.vgpr_s"
"pill_count\0\257.wavefront_size@\255amdhsa.target\271amdgc"
"n-amd-amdhsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0,\4\0\0\0\0\0\0\16\0\0\0\21\0\6\0"
"@\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321"
"+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_cop"
"y\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0008\0\0\0\0\0\0\0\300\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\202\0\257\0\240\0\0\0\10\0\16\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\12\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0070\201\276\1\14\2~\2\1\214\276\20\212\0\216"
"\200\1\203\201\1G\2~\0\0\0(\20\377\2\223\25\0\1\0\2\0\12h\377\2\2\12\376\377\177O\1\17\2~\2\12\12*\377\0\4(\0\1\0\0"
"\377\0\6(\0\2\0\0\6\0\205\322\3\2\2\0\6\0\206\322\1\15\2\0\1\15\2h\6\0\206\322\5\3\2\0\7\0\205\322\6\3\0\0\5\17\12j"
"\201\14\16h\1\12\226}\377\0\10(\0\3\0\0\7\237\0\220\6\17\14\0\1\12\16l\5\17\12\0\201\14\16h\1\12\226}\2\0\0\210\6\0\213\276"
"\6\17\12\0\2\4\16h\2\16\16*\10\0\206\322\7\3\2\0\11\0\205\322\10\3\0\0\7\23\16j\201\20\22h\1\16\226}\0\12\12*\0\12\12l"
"\10\23\20\0\1\16\22l\7\23\16\0\201\20\22h\1\16\226}\6\0\205\322\5\17\0\0\0\15\14j\10\23\16\0\2\6\22h\2\22\22*\12\0\206\322"
"\11\3\2\0\13\0\205\322\12\3\0\0\11\27\22j\201\24\26h\1\22\226}\0\16\16*\0\16\16l\12\27\24\0\1\22\26l\11\27\22\0\201\24\26h"
"\1\22\226}\10\0\205\322\7\17\0\0\2\21\20j\12\27\22\0\2\10\26h\2\26\26*\1\0\206\322\13\3\2\0\14\0\205\322\1\3\0\0\13\31\26j"
"\201\2\30h\1\26\226}\0\22\22*\0\22\22l\1\31\2\0\1\26\30l\13\31\26\0\201\2\30h\1\26\226}\12\0\205\322\11\17\0\0\20\0\205\322"
"\5\25\0\0\1\31\2\0\0\2\2*\0\2\2l\14\0\205\322\6\23\0\0\3\25\24j\13\0\205\322\1\17\0\0\15\0\205\322\10\23\0\0\21\0\205\322"
"\7\25\0\0\14\0\376\321\20\31\12\2\201X ~\13\0\210}\4\27\26j\16\0\205\322\12\23\0\0\22\0\205\322\11\25\0\0\20\31\0\0\14\0\376\321"
"\21\33\12\2\0\0\304\320\13\4\2\0\17\0\205\322\13\23\0\0\23\0\205\322\1\25\0\0\2\0\0\321\20\31\2\0\14\0\376\321\22\35\12\2\2\0\304\320"
"\13\6\2\0\5\377\5\206\377\377\0\0\377\0\207\276\0p\2\0\377\0\206\276\376\377\377\177\3\0\0\321\20\31\12\0\14\0\376\321\23\37\12\2\12\0\304\320"
"\13\10\2\0\5\0\205\322\5\21\0\0\5\0\376\321\5\15\12\2\4\0\0\321\20\31*\0\0\20P\340\0\14\1\200\0\20P\340\2\15\1\200\0\20P\340"
"\3\16\1\200\0\20P\340\4\17\1\200\7\0\205\322\7\21\0\0\15\377\15\206\377\377\0\0\6\0\216\276\7\0\217\276\20\13\12\0\11\0\205\322\11\21\0\0"
"\1\0\205\322\1\21\0\0s\17\214\277\14\13\0~r\17\214\277\15\13\4~q\17\214\277\16\13\6~p\17\214\277\17\13\10~\0\20p\340\5\0\3\200"
"\0\0\376\321\7\21\12\2\0\0\0\321\20\1\2\0\0\20p\340\0\2\3\200\0\0\376\321\11\25\12\2\0\0\0\321\20\1\12\0\0\20p\340\0\3\3\200"
"\0\0\376\321\1\27\12\2\0\0\0\321\20\1*\0\0\20p\340\0\4\3\200\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0h\5\0\0\0\0\0\0\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\5\0\0\0\0\0\0\0\364\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0\365\376\377o\0\0\0\0\260\5\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\324\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Linker: LLD 22.0"
".0 (https://github.com/llvm/llvm-project f6ded0b"
"e897e2878612dd903f7e8bb85448269e5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\21\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0"
"@/\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0,\4\0\0\0\0\0\0^\1\0\0\21\0\6\0"
"@\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0.gnu.hash\0.hash\0."
"dynstr\0.rodata\0.text\0.dynamic\0.relro_padding\0.AM"
"DGPU.csdata\0.AMDGPU.gpr_maximums\0.comment\0.symta"
"b\0.shstrtab\0.strtab\0\0tlaunch_copy.num_vgpr\0tlaun"
"ch_copy.num_agpr\0tlaunch_copy.numbered_sgpr\0tlau"
"nch_copy.num_named_barrier\0tlaunch_copy.private_"
"seg_size\0tlaunch_copy.uses_vcc\0tlaunch_copy.uses"
"_flat_scratch\0tlaunch_copy.has_dyn_sized_stack\0t"
"launch_copy.has_recursion\0tlaunch_copy.has_indir"
"ect_call\0amdgpu.max_num_vgpr\0amdgpu.max_num_agpr"
"\0amdgpu.max_num_sgpr\0tlaunch_copy\0tlaunch_copy.k"
"d\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0h\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0h\5\0\0\0\0\0\0h\5\0\0\0\0\0\0H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0\260\5\0\0\0\0\0\0\260\5\0\0\0\0\0\0"
"$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0"
"\324\5\0\0\0\0\0\0\324\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0"
"\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\364\5\0\0\0\0\0\0\364\5\0\0\0\0\0\0\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0"
"@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0@\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"5\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@/\0\0\0\0\0\0@\17\0\0\0\0\0\0p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0\260/\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"P\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\17\0\0\0\0\0\0"
"c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\30\20\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0"
"\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\21\0\0\0\0\0\0\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0D\22\0\0\0\0\0\0"
"w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6080},
      // gfx942-14b893da63aa1dcf.hsaco
      {
"\177ELF\2\1\1@\3\0\0\0\0\0\0\0\3\0\340\0\1\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\300\24\0\0\0\0\0\0"
"L\5\0\0@\0008\0\10\0@\0\20\0\16\0\6\0\0\0\4\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0@\0\0\0\0\0\0\0"
"\300\1\0\0\0\0\0\0\300\1\0\0\0\0\0\0\10\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\200\6\0\0\0\0\0\0\200\6\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\5\0\0\0\0\7\0\0\0\0\0\0"
"\0\27\0\0\0\0\0\0\0\27\0\0\0\0\0\0@\11\0\0\0\0\0\0@\11\0\0\0\0\0\0\0\20\0\0\0\0\0\0\1\0\0\0\6\0\0\0"
"@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0\300\17\0\0\0\0\0\0\0\20\0\0\0\0\0\0"
"\2\0\0\0\6\0\0\0@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\10\0\0\0\0\0\0\0R\345td\4\0\0\0@\20\0\0\0\0\0\0@0\0\0\0\0\0\0@0\0\0\0\0\0\0p\0\0\0\0\0\0\0"
"\300\17\0\0\0\0\0\0\1\0\0\0\0\0\0\0Q\345td\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\4\0\0\0\4\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0"
"\0\2\0\0\0\0\0\0h\3\0\0\0\0\0\0h\3\0\0\0\0\0\0\4\0\0\0\0\0\0\0\7\0\0\0R\3\0\0 \0\0\0AMDG"
"PU\0\0\203\256amdhsa.kernels\221\336\0\20\253.agpr_count\0\245.args\231\204\256.a"
"ddress_space\246global\247.offset\0\245.size\10\253.value_kind\255"
"global_buffer\204\256.address_space\246global\247.offset\10\245.s"
"ize\10\253.value_kind\255global_buffer\203\247.offset\20\245.size\4\253"
".value_kind\250by_value\203\247.offset\24\245.size\4\253.value_kin"
"d\250by_value\203\247.offset\30\245.size\4\253.value_kind\250by_value"
"\203\247.offset\34\245.size\4\253.value_kind\250by_value\203\247.offset "
"\245.size\4\253.value_kind\250by_value\204\256.address_space\246glo"
"bal\247.offset(\245.size\10\253.value_kind\255global_buffer\204\256."
"address_space\246global\247.offset0\245.size\10\253.value_kind"
"\255global_buffer\271.group_segment_fixed_size\0\266.kerna"
"rg_segment_align\10\265.kernarg_segment_size8\270.max_fl"
"at_workgroup_size\315\1\0\245.name\254tlaunch_copy\273.private"
"_segment_fixed_size\0\253.sgpr_count\32\261.sgpr_spill_co"
"unt\0\247.symbol\257tlaunch_copy.kd\270.uniform_work_group"
"_size\1\263.uses_dynamic_stack\302\253.vgpr_count\26\261.vgpr_s"
"pill_count\0\257.wavefront_size@\255amdhsa.target\271amdgc"
"n-amd-amdhsa--gfx942\256amdhsa.version\222\1\2\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\22\3\7\0\0\27\0\0\0\0\0\0\30\5\0\0\0\0\0\0\16\0\0\0\21\0\6\0"
"@\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0\32\0\0\0\0@\0\0\0\30\20\0\1\0\0\0\16\360|\321"
"+o\237\263\3\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0tlaunch_cop"
"y\0tlaunch_copy.kd\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0008\0\0\0\0\0\0\0\300\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\5\0\0\0\302\0\257\0\240\0\0\0\10\0\16\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\200\0\6\300\0\0\0\0\0\1\16\300\10\0\0\0\0\3\12\300(\0\0\0\177\300\214\2778\0\202\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\20\212\0\216\0070\213\276\0\0\20(\13\14\0~"
"\200\13\201\201\20\377\16\223\25\0\1\0\16\20\2h\0G\0~\16\2\2*\7\237\21\220\377\20\34(\0\1\0\0\377\0\0\12\376\377\177O\0\17\0~"
"\16\21\0\210\377\20\32(\0\2\0\0\377\20\24(\0\3\0\0\2\0\205\322\1\0\2\0\2\0\206\322\0\5\2\0\0\5\10h\0\0\206\322\1\11\2\0"
"\2\0\205\322\0\27\0\0\1\5\2j\201\0\4h\13\2\226}\16\2\30~\200\2\26~\0\5\0\0\13\2\4l\1\5\2\0\201\0\4h\13\2\226}"
"\16\34\2h\16\2\42*\0\5\0\0\0\0\0*\0\0\22l\16\32\2h\0\0\205\322\11\17\0\0\16\2 *\16\24\2h\10\1\0j\16\2\36*"
"\2\0\350\321\21\11\2\2\6\0\350\321\20\11\2\2\4\0\350\321\17\11\2\2\237\0\2\42\6\20\210}\200\2\20~j \200\276\12\0\210\277\24\14\351\321"
"\0\23\0\2\22\14\351\321\11\25\0\2\24\0\10\322\24\5\21\0\22\0\10\322\22\5Q\4\0\200P\334\22\0\177\13~\0\376\207\6\0\205\322\3\27\0\0"
"\21\15\14j\21\30\4*\201\6\30h\0\0\313\320\13\14\2\0\16\2\10~\0\0\200\277\3\0\0\321\3\31\2\0\13\14\30l\6\0\0\321\6\31\2\0"
"\201\6\30h\0\0\313\320\13\14\2\0\1\0\200\277\3\0\0\321\3\31\2\0\3\5\6*\3\5\30j\2\0\205\322\14\17\0\0\16\5\4j\237\4\6\42"
"\0\0\304\320\6\34\2\0\200\2\34~\0 \214\276\12\0\210\277\22\22\351\321\2\23\0\2\24\22\351\321\14\25\0\2\22\0\10\322\22\5\21\0\22\0\10\322"
"\24\5I\4\0\200P\334\22\0\177\16~\14\376\207\6\0\205\322\7\27\0\0\20\15\14j\201\16 h\14\0\313\320\13\14\2\0\21\10\10*\16\2\42~"
"\7\0\0\321\7!2\0\13\14 l\6\0\0\321\6!2\0\201\16 h\14\0\313\320\13\14\2\0\16\0\304\320\6\32\2\0\0\0\200\277\6\0\0\321"
"\7!2\0\6\11\14*\6\11 j\4\0\205\322\20\17\0\0\15\11\14j\237\14\16\42\16 \214\276\12\0\210\277\22\22\351\321\6\23\0\2\24\22\351\321"
"\20\25\0\2\22\0\10\322\22\5\21\0\22\0\10\322\24\5I\4\0\200P\334\22\0\177\10~\14\376\207\15\0\205\322\5\27\0\0\17\33\32j\201\12\36h"
"\14\0\313\320\13\32\2\0\21\42\10*\0\0\200\277\5\0\0\321\5\0372\0\13\32\36l\15\0\0\321\15\0372\0\201\12\36h\14\0\313\320\13\32\2\0"
"\1\0\200\277\5\0\0\321\5\0372\0\5\11\12*\5\11\32j\4\0\205\322\15\17\0\0\12\11\10j\237\10\12\42\14\0\304\320\6\24\2\0\200\2\24~"
"\14 \206\276\15\0\211\277~\6\376\207j \204\276\27\0\211\277~\4\376\207\0 \204\276!\0\211\277~\4\376\207\16 \200\276+\0\211\277~\0\376\207"
"\14 \200\2765\0\211\277\0\0\201\277\22\20\351\321\4\23\0\2\24\12\351\321\15\25\0\2\22\0\10\322\22\5\21\0\22\0\10\322\24\5I\4\0\200P\334"
"\22\0\177\12~\6\376\207j \204\276\351\377\210\277p\17\214\277\13\13\26~\22\6\351\321\11\21\0\2\22\0\10\322\22\5\11\0\0\0\10\322\0\5I\4"
"\0\200p\334\0\13\177\0~\4\376\207\0 \204\276\337\377\210\277p\17\214\277\16\13\22~\0\0\351\321\14\21\0\2\0\0\10\322\0\5\11\0\0\0\10\322"
"\2\5\1\4\0\200p\334\0\11\177\0~\4\376\207\16 \200\276\325\377\210\277p\17\214\277\10\13\4~\0\4\351\321\20\21\0\2\0\0\10\322\0\5\11\0"
"\0\0\10\322\6\5\1\4\0\200p\334\0\2\177\0~\0\376\207\14 \200\276\313\377\210\277p\17\214\277\12\13\4~\0\0\351\321\15\21\0\2\0\0\10\322"
"\0\5\11\0\0\0\10\322\4\5\1\4\0\200p\334\0\2\177\0\0\0\201\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277"
"\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\0\0\200\277\6\0\0\0\0\0\0\0h\5\0\0\0\0\0\0"
"\13\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\364\5\0\0\0\0\0\0\12\0\0\0\0\0\0\0\36\0\0\0\0\0\0\0"
"\365\376\377o\0\0\0\0\260\5\0\0\0\0\0\0\4\0\0\0\0\0\0\0\324\5\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"Linker: LLD 22.0.0 (https://github.com/llvm/llvm"
"-project f6ded0be897e2878612dd903f7e8bb85448269e"
"5)\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\361\377\26\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\27\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0-\0\0\0\0\0\361\377\24\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0H\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0g\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\205\0\0\0\0\0\361\377\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\233\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\272\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\333\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\366\0\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\25\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0)\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0=\1\0\0\0\0\361\377\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0n\1\0\0\0\2\10\0@0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Q\1\0\0\22\3\7\0\0\27\0\0\0\0\0\0"
"\30\5\0\0\0\0\0\0^\1\0\0\21\0\6\0@\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0.note\0.dynsym\0."
"gnu.hash\0.hash\0.dynstr\0.rodata\0.text\0.dynamic\0.r"
"elro_padding\0.AMDGPU.csdata\0.AMDGPU.gpr_maximums"
"\0.comment\0.symtab\0.shstrtab\0.strtab\0\0tlaunch_cop"
"y.num_vgpr\0tlaunch_copy.num_agpr\0tlaunch_copy.nu"
"mbered_sgpr\0tlaunch_copy.num_named_barrier\0tlaun"
"ch_copy.private_seg_size\0tlaunch_copy.uses_vcc\0t"
"launch_copy.uses_flat_scratch\0tlaunch_copy.has_d"
"yn_sized_stack\0tlaunch_copy.has_recursion\0tlaunc"
"h_copy.has_indirect_call\0amdgpu.max_num_vgpr\0amd"
"gpu.max_num_agpr\0amdgpu.max_num_sgpr\0tlaunch_cop"
"y\0tlaunch_copy.kd\0_DYNAMIC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\7\0\0\0\2\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\0\0\0h\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7\0\0\0\13\0\0\0\2\0\0\0\0\0\0\0h\5\0\0\0\0\0\0h\5\0\0\0\0\0\0"
"H\0\0\0\0\0\0\0\5\0\0\0\1\0\0\0\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\17\0\0\0\366\377\377o\2\0\0\0\0\0\0\0"
"\260\5\0\0\0\0\0\0\260\5\0\0\0\0\0\0$\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\31\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0\324\5\0\0\0\0\0\0\324\5\0\0\0\0\0\0 \0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
"\4\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\37\0\0\0\3\0\0\0\2\0\0\0\0\0\0\0\364\5\0\0\0\0\0\0\364\5\0\0\0\0\0\0"
"\36\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0"
"@\6\0\0\0\0\0\0@\6\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"/\0\0\0\1\0\0\0\6\0\0\0\0\0\0\0\0\27\0\0\0\0\0\0\0\7\0\0\0\0\0\0@\11\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0005\0\0\0\6\0\0\0\3\0\0\0\0\0\0\0@0\0\0\0\0\0\0@\20\0\0\0\0\0\0"
"p\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0\10\0\0\0\0\0\0\0\20\0\0\0\0\0\0\0>\0\0\0\10\0\0\0\3\0\0\0\0\0\0\0"
"\2600\0\0\0\0\0\0\260\20\0\0\0\0\0\0P\17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"M\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
"\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\134\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0q\0\0\0\1\0\0\0000\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0\260\20\0\0\0\0\0\0c\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0"
"z\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\30\21\0\0\0\0\0\0\230\1\0\0\0\0\0\0\17\0\0\0\17\0\0\0"
"\10\0\0\0\0\0\0\0\30\0\0\0\0\0\0\0\202\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\260\22\0\0\0\0\0\0"
"\224\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\214\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0"
"\0\0\0\0\0\0\0\0D\23\0\0\0\0\0\0w\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
      , 6336},
    };
    static constexpr std::string_view out[] = {
      {
"3 5 layer 4 6 counts 3 i32 1 2 1 M 1 8 1 0 0 6 c"
"ounts 5 scale 4 fp32 0 0 0 0 0 5 scale 4 bias 4 "
"fp32 1 1 1 4 0 0 1 4 bias 6 weight 4 fp32 1 2 1 "
"8 1 4 0 0 1 6 weight 1 1 M 1 1024 0 1 8 result_0"
" 4 fp32 1 2 1 1 2 mm 3 4 self 4 fp32 1 2 0 4 mat"
"2 4 fp32 1 2 0 3 out 4 fp32 1 2 1 1 6 gfx942 6 1"
" 12 tlaunch_copy 5 6 target 5 *fp32 6 source 4 *"
"i32 5 count 3 i32 17 target_strides[0] 3 i32 17 "
"source_strides[0] 3 i32 2 7 to_bool 5 block 1 6 "
"gfx942 7 12 tlaunch_copy 1 0 4 0 0 0 1 1 0 0 1 0"
" 1 1 1 1 0 7 6 target 0 16 0  6 target 2 0 0  6 "
"source 0 16 0  6 source 2 0 0  5 count 0 16 0  1"
"7 target_strides[0] 1 1 0  17 source_strides[0] "
"1 1 0  0 0 0 2 0 1024 12 tlaunch_copy 1 1 4 0 0 "
"0 1 1 0 0 1 0 1 1 1 1 0 6 6 target 0 16 0  6 tar"
"get 2 0 0  6 source 0 16 0  6 source 2 0 0  17 t"
"arget_strides[0] 1 1 0  17 source_strides[0] 1 1"
" 0  0 0 0 2 0 1024 12 tlaunch_copy 1 2 4 0 0 0 1"
" 1 0 0 1 0 1 1 1 1 0 2 17 target_strides[0] 1 1 "
"0  17 source_strides[0] 1 1 0  0 0 0 2 0 1024 12"
" tlaunch_copy 1 3 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 "
"7 6 target 0 16 0  6 target 2 0 0  6 source 0 16"
" 0  6 source 2 0 0  5 count 0 16 0  17 target_st"
"rides[0] 1 1 0  17 source_strides[0] 0 16 0  0 0"
" 0 2 0 1024 12 tlaunch_copy 1 4 4 0 0 0 1 1 0 0 "
"1 0 1 1 1 1 0 6 6 target 0 16 0  6 target 2 0 0 "
" 6 source 0 16 0  6 source 2 0 0  17 target_stri"
"des[0] 1 1 0  17 source_strides[0] 0 16 0  0 0 0"
" 2 0 1024 12 tlaunch_copy 1 4 4 0 0 0 1 1 0 0 1 "
"0 1 1 1 1 0 5 6 target 0 16 0  6 target 2 0 0  6"
" source 0 16 0  6 source 2 0 0  17 target_stride"
"s[0] 1 1 0  0 0 0 2 0 1024 12 tlaunch_copy 1 5 4"
" 0 0 0 1 1 0 0 1 0 1 1 1 1 0 1 17 target_strides"
"[0] 1 1 0  0 0 0 2 0 1024 0 0 1 8 add_bias 5 1 x"
" 5 *fp32 4 bias 5 *fp32 3 out 5 *fp32 7 columns "
"3 i32 5 scale 4 fp32 1 5 BLOCK 1 6 gfx942 2 8 ad"
"d_bias 1 6 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 6 1 x 0"
" 16 0  1 x 2 0 0  4 bias 0 16 0  4 bias 2 0 0  3"
" out 0 16 0  3 out 2 0 0  0 0 0 1 64 8 add_bias "
"1 7 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 0 0 0 0 1 64 0"
" 0 1 12 tlaunch_fill 4 6 target 4 *i32 5 value 3"
" i32 5 count 3 i32 17 target_strides[0] 3 i32 1 "
"5 block 1 6 gfx942 2 12 tlaunch_fill 1 8 4 0 0 0"
" 1 1 0 0 1 0 1 1 1 1 0 4 6 target 0 16 0  6 targ"
"et 2 0 0  5 count 0 16 0  17 target_strides[0] 1"
" 1 0  0 0 0 1 1024 12 tlaunch_fill 1 9 4 0 0 0 1"
" 1 0 0 1 0 1 1 1 1 0 1 17 target_strides[0] 1 1 "
"0  0 0 0 1 1024 0 0 1 12 tlaunch_copy 5 6 target"
" 4 *i32 6 source 4 *i32 5 count 3 i32 17 target_"
"strides[0] 3 i32 17 source_strides[0] 3 i32 2 7 "
"to_bool 5 block 1 6 gfx942 2 12 tlaunch_copy 1 1"
"0 4 4096 0 0 1 1 0 0 1 0 1 1 1 1 0 5 6 target 0 "
"16 0  6 target 2 0 0  6 source 0 16 0  6 source "
"2 0 0  17 source_strides[0] 1 1 0  0 0 0 2 0 102"
"4 12 tlaunch_copy 1 11 4 0 0 0 1 1 0 0 1 0 1 1 1"
" 1 0 1 17 source_strides[0] 1 1 0  0 0 0 2 0 102"
"4 0 0 1 12 tlaunch_copy 8 6 target 4 *i32 6 sour"
"ce 4 *i32 5 count 3 i32 8 sizes[0] 3 i32 17 targ"
"et_strides[0] 3 i32 17 target_strides[1] 3 i32 1"
"7 source_strides[0] 3 i32 17 source_strides[1] 3"
" i32 2 7 to_bool 5 block 1 6 gfx942 4 12 tlaunch"
"_copy 1 12 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 9 6 tar"
"get 0 16 0  6 target 2 0 0  6 source 0 16 0  6 s"
"ource 2 0 0  5 count 0 16 0  8 sizes[0] 0 16 0  "
"17 target_strides[0] 1 1 0  17 target_strides[1]"
" 0 16 0  17 source_strides[1] 1 1 0  0 0 0 2 0 1"
"024 12 tlaunch_copy 1 13 4 0 0 0 1 1 0 0 1 0 1 1"
" 1 1 0 7 6 target 0 16 0  6 target 2 0 0  6 sour"
"ce 0 16 0  6 source 2 0 0  5 count 0 16 0  17 ta"
"rget_strides[0] 1 1 0  17 source_strides[1] 1 1 "
"0  0 0 0 2 0 1024 12 tlaunch_copy 1 13 4 0 0 0 1"
" 1 0 0 1 0 1 1 1 1 0 6 6 target 0 16 0  6 target"
" 2 0 0  6 source 0 16 0  6 source 2 0 0  17 targ"
"et_strides[0] 1 1 0  17 source_strides[1] 1 1 0 "
" 0 0 0 2 0 1024 12 tlaunch_copy 1 14 4 0 0 0 1 1"
" 0 0 1 0 1 1 1 1 0 2 17 target_strides[0] 1 1 0 "
" 17 source_strides[1] 1 1 0  0 0 0 2 0 1024 0 0 "
"1 12 tlaunch_copy 8 6 target 5 *fp32 6 source 4 "
"*i32 5 count 3 i32 8 sizes[0] 3 i32 17 target_st"
"rides[0] 3 i32 17 target_strides[1] 3 i32 17 sou"
"rce_strides[0] 3 i32 17 source_strides[1] 3 i32 "
"2 7 to_bool 5 block 1 6 gfx942 11 12 tlaunch_cop"
"y 1 15 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 8 6 target "
"0 16 0  6 target 2 0 0  6 source 0 16 0  6 sourc"
"e 2 0 0  5 count 0 16 0  17 target_strides[0] 1 "
"1 0  17 source_strides[0] 1 1 0  17 source_strid"
"es[1] 1 1 0  0 0 0 2 0 1024 12 tlaunch_copy 1 16"
" 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 3 17 target_strid"
"es[0] 1 1 0  17 source_strides[0] 1 1 0  17 sour"
"ce_strides[1] 1 1 0  0 0 0 2 0 1024 12 tlaunch_c"
"opy 1 17 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 8 6 targe"
"t 0 16 0  6 target 2 0 0  6 source 0 16 0  6 sou"
"rce 2 0 0  5 count 0 16 0  17 target_strides[0] "
"1 1 0  17 source_strides[0] 1 1 0  17 source_str"
"ides[1] 0 16 0  0 0 0 2 0 1024 12 tlaunch_copy 1"
" 18 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 8 6 target 0 1"
"6 0  6 target 2 0 0  6 source 0 16 0  6 source 2"
" 0 0  5 count 0 16 0  17 target_strides[0] 1 1 0"
"  17 source_strides[0] 0 16 0  17 source_strides"
"[1] 1 1 0  0 0 0 2 0 1024 12 tlaunch_copy 1 17 4"
" 0 0 0 1 1 0 0 1 0 1 1 1 1 0 7 6 target 0 16 0  "
"6 target 2 0 0  6 source 0 16 0  6 source 2 0 0 "
" 5 count 0 16 0  17 target_strides[0] 1 1 0  17 "
"source_strides[0] 1 1 0  0 0 0 2 0 1024 12 tlaun"
"ch_copy 1 19 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 2 17 "
"target_strides[0] 1 1 0  17 source_strides[0] 1 "
"1 0  0 0 0 2 0 1024 12 tlaunch_copy 1 20 4 0 0 0"
" 1 1 0 0 1 0 1 1 1 1 0 2 17 target_strides[0] 1 "
"1 0  17 source_strides[1] 1 1 0  0 0 0 2 0 1024 "
"12 tlaunch_copy 1 21 4 0 0 0 1 1 0 0 1 0 1 1 1 1"
" 0 7 6 target 0 16 0  6 target 2 0 0  6 source 0"
" 16 0  6 source 2 0 0  5 count 0 16 0  17 target"
"_strides[0] 1 1 0  17 source_strides[0] 0 16 0  "
"0 0 0 2 0 1024 12 tlaunch_copy 1 21 4 0 0 0 1 1 "
"0 0 1 0 1 1 1 1 0 7 6 target 0 16 0  6 target 2 "
"0 0  6 source 0 16 0  6 source 2 0 0  5 count 0 "
"16 0  17 target_strides[0] 1 1 0  17 source_stri"
"des[1] 0 16 0  0 0 0 2 0 1024 12 tlaunch_copy 1 "
"21 4 0 0 0 1 1 0 0 1 0 1 1 1 1 0 6 6 target 0 16"
" 0  6 target 2 0 0  6 source 0 16 0  6 source 2 "
"0 0  5 count 0 16 0  17 target_strides[0] 1 1 0 "
" 0 0 0 2 0 1024 12 tlaunch_copy 1 22 4 0 0 0 1 1"
" 0 0 1 0 1 1 1 1 0 1 17 target_strides[0] 1 1 0 "
" 0 0 0 2 0 1024 0 0 35 4 6 M == 1 0  22 counts.s"
"trides[0] >= 2 0  22 counts.strides[1] == 1 0  2"
"2 counts.strides[0] == 8 11 layer.py:32 0  0 1 2"
" 1 4 1 4 2 1 4 1 1 3 1 0 2 32 1 0 2 16 3 256 2 1"
"6 3 512 5 0 0 5 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 1"
" 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1"
" 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 1 1 8 "
"2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 "
"0 2 1 1 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1"
" 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 "
"1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 1 1 1 1 1 0"
" 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0"
" 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 "
"1 0 11 layer.py:35 0 3 5 4 1 0 0 0 0 0 6 1 0 0 0"
" 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 "
"0 1 3 1 1 1 1 1 1 0 11 layer.py:36 0 3 6 M == 1 "
"0  22 counts.strides[0] >= 2 0  22 counts.stride"
"s[1] == 1 0  0  0 1 2 1 4 1 4 2 1 4 1 1 3 1 0 2 "
"32 1 0 2 16 3 256 2 16 3 512 5 0 0 5 5 1 0 0 0 0"
" 0 0 1 0 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -"
"1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:32 1"
" 0 3 5 1 0 2 1 1 1 8 2 17 counts.strides[0] 1 1 "
"0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 1 1 "
"4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0"
" 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 "
"0 -1 5 scale 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer."
"py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16"
" 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 lay"
"er.py:35 0 3 5 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 "
"4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 "
"1 1 1 1 0 11 layer.py:36 0 5 6 M >= 2 0  22 coun"
"ts.strides[0] >= 2 0  22 counts.strides[1] == 1 "
"0  22 counts.strides[0] == 8 11 layer.py:32 5 M "
"< 4 11 layer.py:33 0  4 25 cdiv((32 * M), 256) *"
" 256 25 cdiv((16 * M), 256) * 256 11 max($0, $1)"
" 7 $2 + $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M "
"1 0 6 16 * M 2 $2 6 16 * M 2 $3 5 0 0 5 5 1 0 0 "
"0 0 0 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 1 1 0 0 0 0 1 3 22 (8 * M + 1023) // 10"
"24 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 "
"8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 "
"1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0"
" 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -"
"1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1"
" 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0"
" 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 "
"1 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0"
" 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 "
"0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0"
" 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 "
"layer.py:36 0 5 6 M >= 2 0  22 counts.strides[0]"
" >= 2 0  22 counts.strides[1] == 1 0  22 counts."
"strides[0] != 8 11 layer.py:32 5 M < 4 11 layer."
"py:33 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv("
"(16 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 1 "
"2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * M "
"2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0 0"
" 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 "
"0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 17 coun"
"ts.strides[0] 0 0 0 0 1 3 22 (8 * M + 1023) // 1"
"024 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1"
" 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7"
" 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 "
"0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 "
"-1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 "
"1 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 "
"0 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1"
" 1 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 "
"0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1"
" 0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 "
"0 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11"
" layer.py:36 0 5 6 M >= 2 0  22 counts.strides[0"
"] >= 2 0  22 counts.strides[1] == 1 0  22 counts"
".strides[0] == 8 11 layer.py:32 6 M >= 4 11 laye"
"r.py:33 0  4 25 cdiv((32 * M), 256) * 256 25 cdi"
"v((16 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 "
"1 2 1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * "
"M 2 $2 6 16 * M 2 $3 4 0 0 5 5 1 0 0 0 0 0 0 1 0"
" 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 "
"1 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 "
"0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1"
" 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1"
" 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 "
"0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0"
" 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer"
".py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 "
"* M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M"
" 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4"
" * M + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 "
"5 6 M >= 2 0  22 counts.strides[0] >= 2 0  22 co"
"unts.strides[1] == 1 0  22 counts.strides[0] != "
"8 11 layer.py:32 6 M >= 4 11 layer.py:33 0  4 25"
" cdiv((32 * M), 256) * 256 25 cdiv((16 * M), 256"
") * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1"
" M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * M"
" 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8"
" * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 "
"8 0 0 0 0 -1 1 1 0 0 0 0 -1 17 counts.strides[0]"
" 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0"
" 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 "
"0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 "
"4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0"
" 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 "
"0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer."
"py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 *"
" M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M "
"0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 "
"* M + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 3"
" 6 M == 1 0  22 counts.strides[0] == 0 0  22 cou"
"nts.strides[1] == 1 0  0  0 1 2 1 4 1 4 2 1 4 1 "
"1 3 1 0 2 32 1 0 2 16 3 256 2 16 3 512 5 0 0 5 5"
" 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1"
" 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 lay"
"er.py:32 1 0 3 5 1 0 2 1 1 1 8 2 1 0 1 1 0 0 3 1"
" 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 1 1 4 2 1 4"
" 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 "
"2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 "
"scale 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:19 0"
" 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0 0 0 "
"0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:3"
"5 0 3 5 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0"
" 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1"
" 0 11 layer.py:36 0 3 6 M == 1 0  22 counts.stri"
"des[0] == 1 0  22 counts.strides[1] == 1 0  0  0"
" 1 2 1 4 1 4 2 1 4 1 1 3 1 0 2 32 1 0 2 16 3 256"
" 2 16 3 512 5 0 0 5 5 1 0 0 0 0 0 0 1 0 0 0 0 0 "
"-1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 1 0 0 0 0 1 3"
" 1 1 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 1 "
"1 8 2 1 1 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 "
"7 1 0 2 1 1 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32"
" 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0"
" -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 1 1 1 1"
" 1 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0"
" 0 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 "
"1 1 1 0 11 layer.py:35 0 3 5 4 1 0 0 0 0 0 6 1 0"
" 0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 "
"0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:36 0 3 6 M ="
"= 1 0  22 counts.strides[1] == 0 0  74 counts.st"
"rides[0] >= 2 or counts.strides[0] == 0 or count"
"s.strides[0] == 1 0  0  0 1 2 1 4 1 4 2 1 4 1 1 "
"3 1 0 2 32 1 0 2 16 3 256 2 16 3 512 5 0 0 5 5 1"
" 0 0 0 0 0 0 1 0 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0"
" 0 0 0 -1 1 0 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer"
".py:32 1 0 3 5 1 0 2 1 1 1 8 2 1 8 1 1 0 0 3 1 0"
" 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 1 1 4 2 1 4 1"
" 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 "
"1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 sc"
"ale 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:19 0 2"
" 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0 0 0 0 "
"-1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:35 "
"0 3 5 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0"
" -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0"
" 11 layer.py:36 0 3 6 M == 1 0  22 counts.stride"
"s[1] >= 2 0  90 counts.strides[0] >= 2 and count"
"s.strides[1] < counts.strides[0] or counts.strid"
"es[0] == 0 0  0  0 1 2 1 4 1 4 2 1 4 1 1 3 1 0 2"
" 32 1 0 2 16 3 256 2 16 3 512 5 0 0 5 5 1 0 0 0 "
"0 0 0 1 0 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 "
"-1 17 counts.strides[1] 0 0 0 0 1 3 1 1 1 1 1 1 "
"0 11 layer.py:32 1 0 3 5 1 0 2 1 1 1 8 2 1 8 1 1"
" 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 1 1"
" 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 "
"0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0"
" 0 -1 5 scale 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer"
".py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 1"
"6 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 la"
"yer.py:35 0 3 5 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1"
" 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1"
" 1 1 1 1 0 11 layer.py:36 0 3 6 M == 1 0  22 cou"
"nts.strides[1] >= 2 0  382 counts.strides[0] >= "
"2 and counts.strides[1] >= counts.strides[0] and"
" counts.strides[0] % counts.strides[1] == 0 and "
"counts.strides[1] == counts.strides[0] or counts"
".strides[0] >= 2 and counts.strides[1] >= counts"
".strides[0] and counts.strides[0] % counts.strid"
"es[1] != 0 and counts.strides[1] != counts.strid"
"es[0] and counts.strides[0] < counts.strides[1] "
"or counts.strides[0] == 1 0  0  0 1 2 1 4 1 4 2 "
"1 4 1 1 3 1 0 2 32 1 0 2 16 3 256 2 16 3 512 5 0"
" 0 5 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 1 8 0 0 0 0 "
"-1 1 1 0 0 0 0 -1 17 counts.strides[1] 0 0 0 0 1"
" 3 1 1 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 "
"1 1 8 2 1 1 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 "
"0 7 1 0 2 1 1 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:"
"32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0"
" 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 1 1 1"
" 1 1 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0"
" 0 0 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 "
"1 1 1 1 0 11 layer.py:35 0 3 5 4 1 0 0 0 0 0 6 1"
" 0 0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 "
"0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:36 0 4 6 M"
" >= 2 0  22 counts.strides[0] == 0 0  22 counts."
"strides[1] == 1 0  5 M < 4 11 layer.py:33 0  4 2"
"5 cdiv((32 * M), 256) * 256 25 cdiv((16 * M), 25"
"6) * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 4 2 "
"1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * "
"M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 "
"8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1"
" 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 0 0 0 0 0 1 3 22 "
"(8 * M + 1023) // 1024 1 1 1 1 0 11 layer.py:32 "
"1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 "
"1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 "
"0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0"
" 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0"
" 0 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 0 2 4 4 1 "
"0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0 0 0 0 -1 1 1 "
"0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:35 0 4 8 4"
" 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1"
" 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 4 0 0 0 0 -1 1 "
"4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + 1023) /"
"/ 1024 1 1 1 1 0 11 layer.py:36 0 5 6 M >= 2 0  "
"22 counts.strides[0] == 1 0  22 counts.strides[1"
"] == 1 0  5 M < 8 11 layer.py:32 5 M < 4 11 laye"
"r.py:33 0  4 25 cdiv((32 * M), 256) * 256 25 cdi"
"v((16 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 "
"1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * "
"M 2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0"
" 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 "
"1 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 1 0"
" 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0 1"
"1 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 1 1 M 0 "
"0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 "
"2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0"
" 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 "
"-1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer.py"
":19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0"
" 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer"
".py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 "
"* M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 4"
" 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4"
" * M + 1023) // 1024 1 1 1 1 0 11 layer.py:36 0 "
"4 6 M >= 2 0  22 counts.strides[0] >= 2 0  22 co"
"unts.strides[1] == 0 0  5 M < 4 11 layer.py:33 0"
"  4 25 cdiv((32 * M), 256) * 256 25 cdiv((16 * M"
"), 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1"
" 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 "
"16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 "
"-1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0"
" -1 1 8 0 0 0 0 -1 1 0 0 0 0 0 -1 17 counts.stri"
"des[0] 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1"
" 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 "
"8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 "
"1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7"
" 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 "
"0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 "
"layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -"
"1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 "
"11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0"
" -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 "
"0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1"
" 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 layer."
"py:36 0 5 6 M >= 2 0  22 counts.strides[0] >= 2 "
"0  22 counts.strides[1] >= 2 0  37 counts.stride"
"s[1] < counts.strides[0] 11 layer.py:32 5 M < 4 "
"11 layer.py:33 0  4 25 cdiv((32 * M), 256) * 256"
" 25 cdiv((16 * M), 256) * 256 11 max($0, $1) 7 $"
"2 + $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 "
"6 16 * M 2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 "
"0 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 "
"0 -1 1 1 0 0 0 0 -1 1 8 0 0 0 0 -1 17 counts.str"
"ides[1] 0 0 0 0 -1 17 counts.strides[0] 0 0 0 0 "
"1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0 11 layer"
".py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 0 0 3 1 0"
" 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1"
" 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 "
"1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 sc"
"ale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 0 2"
" 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0 0 0 0 "
"-1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:35 "
"0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0"
" 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 4 0 0 0 "
"0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + "
"1023) // 1024 1 1 1 1 0 11 layer.py:36 0 8 6 M >"
"= 2 0  22 counts.strides[0] >= 2 0  22 counts.st"
"rides[1] >= 2 0  38 counts.strides[1] >= counts."
"strides[0] 11 layer.py:32 42 counts.strides[0] %"
" counts.strides[1] == 0 11 layer.py:32 38 counts"
".strides[1] == counts.strides[0] 11 layer.py:32 "
"5 M < 8 11 layer.py:32 5 M < 4 11 layer.py:33 0 "
" 4 25 cdiv((32 * M), 256) * 256 25 cdiv((16 * M)"
", 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 "
"4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 1"
"6 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -"
"1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 "
"-1 1 M 0 0 0 0 -1 17 counts.strides[0] 0 0 0 0 -"
"1 17 counts.strides[0] 0 0 0 0 1 3 22 (8 * M + 1"
"023) // 1024 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 "
"0 2 1 M 1 8 2 1 1 1 M 0 0 3 1 0 2 1 8 1 4 2 1 4 "
"1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 lay"
"er.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0"
" 0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1"
" M 1 1 1 1 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 "
"-1 1 0 0 0 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 "
"3 1 1 1 1 1 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0"
" 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0"
" 0 -1 1 1 0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 "
"-1 1 1 0 0 0 0 1 3 22 (4 * M + 1023) // 1024 1 1"
" 1 1 0 11 layer.py:36 0 8 6 M >= 2 0  22 counts."
"strides[0] >= 2 0  22 counts.strides[1] >= 2 0  "
"38 counts.strides[1] >= counts.strides[0] 11 lay"
"er.py:32 42 counts.strides[0] % counts.strides[1"
"] != 0 11 layer.py:32 38 counts.strides[1] != co"
"unts.strides[0] 11 layer.py:32 37 counts.strides"
"[0] < counts.strides[1] 11 layer.py:32 5 M < 4 1"
"1 layer.py:33 0  4 25 cdiv((32 * M), 256) * 256 "
"25 cdiv((16 * M), 256) * 256 11 max($0, $1) 7 $2"
" + $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6"
" 16 * M 2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0"
" 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0"
" -1 1 1 0 0 0 0 -1 1 M 0 0 0 0 -1 17 counts.stri"
"des[0] 0 0 0 0 -1 17 counts.strides[1] 0 0 0 0 1"
" 3 22 (8 * M + 1023) // 1024 1 1 1 1 0 11 layer."
"py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 1 1 M 0 0 3 1 0 "
"2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 "
"1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1"
" 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 sca"
"le 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 0 2 "
"4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 -1 2 16 0 0 0 0 -"
"1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0 11 layer.py:35 0"
" 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 "
"0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 4 0 0 0 0"
" -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + 1"
"023) // 1024 1 1 1 1 0 11 layer.py:36 0 4 6 M >="
" 2 0  22 counts.strides[0] == 0 0  22 counts.str"
"ides[1] == 1 0  6 M >= 4 11 layer.py:33 0  4 25 "
"cdiv((32 * M), 256) * 256 25 cdiv((16 * M), 256)"
" * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1 "
"M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * M "
"2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8 "
"* M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 8"
" 0 0 0 0 -1 1 1 0 0 0 0 -1 1 0 0 0 0 0 1 3 22 (8"
" * M + 1023) // 1024 1 1 1 1 0 11 layer.py:32 1 "
"0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 "
"4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 "
"0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0"
" 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0"
" 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 0 4 8 4 1 0 "
"0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M "
"0 0 0 0 -1 1 1 0 0 0 0 -1 1 M 0 0 0 0 -1 1 4 0 0"
" 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + 1023) // 102"
"4 1 1 1 1 0 11 layer.py:34 0 5 6 M >= 2 0  22 co"
"unts.strides[0] == 1 0  22 counts.strides[1] == "
"1 0  5 M < 8 11 layer.py:32 6 M >= 4 11 layer.py"
":33 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv((1"
"6 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 "
"1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 "
"$2 6 16 * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0"
" 0 0 -1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 1 0 0 0"
" 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0 11 la"
"yer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 1 1 M 0 0 3 "
"1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 "
"4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0"
" 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5"
" scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 "
"0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0"
" 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M 0 0 0 "
"0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + "
"1023) // 1024 1 1 1 1 0 11 layer.py:34 0 4 6 M >"
"= 2 0  22 counts.strides[0] >= 2 0  22 counts.st"
"rides[1] == 0 0  6 M >= 4 11 layer.py:33 0  4 25"
" cdiv((32 * M), 256) * 256 25 cdiv((16 * M), 256"
") * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1"
" M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * M"
" 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8"
" * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 "
"8 0 0 0 0 -1 1 0 0 0 0 0 -1 17 counts.strides[0]"
" 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0"
" 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 "
"0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 "
"4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0"
" 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 "
"0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer."
"py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 *"
" M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M "
"0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 "
"* M + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 5"
" 6 M >= 2 0  22 counts.strides[0] >= 2 0  22 cou"
"nts.strides[1] >= 2 0  37 counts.strides[1] < co"
"unts.strides[0] 11 layer.py:32 6 M >= 4 11 layer"
".py:33 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv"
"((16 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 1"
" 2 1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * M"
" 2 $2 6 16 * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 "
"0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1"
" 0 0 0 0 -1 1 8 0 0 0 0 -1 17 counts.strides[1] "
"0 0 0 0 -1 17 counts.strides[0] 0 0 0 0 1 3 22 ("
"8 * M + 1023) // 1024 1 1 1 1 0 11 layer.py:32 1"
" 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1"
" 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0"
" 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 "
"0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 "
"0 0 1 3 1 M 1 1 1 1 0 11 layer.py:19 0 4 8 4 1 0"
" 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M"
" 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M 0 0 0 0 -1 1 4 0 "
"0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 * M + 1023) // 10"
"24 1 1 1 1 0 11 layer.py:34 0 8 6 M >= 2 0  22 c"
"ounts.strides[0] >= 2 0  22 counts.strides[1] >="
" 2 0  38 counts.strides[1] >= counts.strides[0] "
"11 layer.py:32 42 counts.strides[0] % counts.str"
"ides[1] == 0 11 layer.py:32 38 counts.strides[1]"
" == counts.strides[0] 11 layer.py:32 5 M < 8 11 "
"layer.py:32 6 M >= 4 11 layer.py:33 0  4 25 cdiv"
"((32 * M), 256) * 256 25 cdiv((16 * M), 256) * 2"
"56 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1 M 1 "
"1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * M 2 $3"
" 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8 * M "
"0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M 0 0"
" 0 0 -1 17 counts.strides[0] 0 0 0 0 -1 17 count"
"s.strides[0] 0 0 0 0 1 3 22 (8 * M + 1023) // 10"
"24 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 "
"8 2 1 1 1 M 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 "
"1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0"
" 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -"
"1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1"
" 0 11 layer.py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 "
"0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0"
" 0 0 -1 1 M 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 "
"0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 lay"
"er.py:34 0 8 6 M >= 2 0  22 counts.strides[0] >="
" 2 0  22 counts.strides[1] >= 2 0  38 counts.str"
"ides[1] >= counts.strides[0] 11 layer.py:32 42 c"
"ounts.strides[0] % counts.strides[1] != 0 11 lay"
"er.py:32 38 counts.strides[1] != counts.strides["
"0] 11 layer.py:32 37 counts.strides[0] < counts."
"strides[1] 11 layer.py:32 6 M >= 4 11 layer.py:3"
"3 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv((16 "
"* M), 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 1 "
"4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2"
" 6 16 * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0"
" 0 -1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 "
"0 0 -1 1 M 0 0 0 0 -1 17 counts.strides[0] 0 0 0"
" 0 -1 17 counts.strides[1] 0 0 0 0 1 3 22 (8 * M"
" + 1023) // 1024 1 1 1 1 0 11 layer.py:32 1 0 3 "
"5 1 0 2 1 M 1 8 2 1 1 1 M 0 0 3 1 0 2 1 8 1 4 2 "
"1 4 1 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11"
" layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6"
" 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1"
" 3 1 M 1 1 1 1 0 11 layer.py:19 0 4 8 4 1 0 0 0 "
"0 0 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 "
"0 0 -1 1 1 0 0 0 0 -1 1 M 0 0 0 0 -1 1 4 0 0 0 0"
" -1 1 1 0 0 0 0 1 3 22 (4 * M + 1023) // 1024 1 "
"1 1 1 0 11 layer.py:34 0 4 6 M >= 2 0  22 counts"
".strides[0] == 1 0  22 counts.strides[1] == 1 0 "
" 6 M >= 8 11 layer.py:32 0  4 25 cdiv((32 * M), "
"256) * 256 25 cdiv((16 * M), 256) * 256 11 max($"
"0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1 M 1 1 3 1 0 6 3"
"2 * M 1 0 6 16 * M 2 $2 6 16 * M 2 $3 4 0 5 8 5 "
"1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 "
"1 8 0 0 0 0 -1 1 1 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1"
" 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (8 * M + 1023) //"
" 1024 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M"
" 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0"
" 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:3"
"2 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 "
"0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 "
"1 1 0 11 layer.py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0"
" 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 "
"0 0 0 0 -1 1 M 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0"
" 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 "
"layer.py:34 0 7 6 M >= 2 0  22 counts.strides[0]"
" >= 2 0  22 counts.strides[1] >= 2 0  38 counts."
"strides[1] >= counts.strides[0] 11 layer.py:32 4"
"2 counts.strides[0] % counts.strides[1] == 0 11 "
"layer.py:32 38 counts.strides[1] == counts.strid"
"es[0] 11 layer.py:32 6 M >= 8 11 layer.py:32 0  "
"4 25 cdiv((32 * M), 256) * 256 25 cdiv((16 * M),"
" 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M"
" 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16"
" * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1"
" 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 0 0 0 -"
"1 1 8 0 0 0 0 -1 17 counts.strides[0] 0 0 0 0 -1"
" 17 counts.strides[0] 0 0 0 0 1 3 22 (8 * M + 10"
"23) // 1024 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0"
" 2 1 M 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1"
" 1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 laye"
"r.py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 "
"0 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 "
"M 1 1 1 1 0 11 layer.py:19 0 4 8 4 1 0 0 0 0 0 6"
" 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -"
"1 1 1 0 0 0 0 -1 1 M 0 0 0 0 -1 1 4 0 0 0 0 -1 1"
" 1 0 0 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1"
" 0 11 layer.py:34 0 4 6 M >= 2 0  22 counts.stri"
"des[0] == 0 0  22 counts.strides[1] == 0 0  5 M "
"< 4 11 layer.py:33 0  4 25 cdiv((32 * M), 256) *"
" 256 25 cdiv((16 * M), 256) * 256 11 max($0, $1)"
" 7 $2 + $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M "
"1 0 6 16 * M 2 $2 6 16 * M 2 $3 5 0 0 5 5 1 0 0 "
"0 0 0 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 1 0 0 0 0 0 1 3 22 (8 * M + 1023) // 10"
"24 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 "
"8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 "
"1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0"
" 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -"
"1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1"
" 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0"
" 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 "
"1 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0"
" 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 "
"0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0"
" 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 "
"layer.py:36 0 4 6 M >= 2 0  22 counts.strides[0]"
" == 0 0  22 counts.strides[1] >= 2 0  5 M < 4 11"
" layer.py:33 0  4 25 cdiv((32 * M), 256) * 256 2"
"5 cdiv((16 * M), 256) * 256 11 max($0, $1) 7 $2 "
"+ $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 "
"16 * M 2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 "
"0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 "
"-1 1 1 0 0 0 0 -1 1 8 0 0 0 0 -1 17 counts.strid"
"es[1] 0 0 0 0 -1 1 0 0 0 0 0 1 3 22 (8 * M + 102"
"3) // 1024 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 "
"2 1 M 1 8 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 "
"1 0 0 7 1 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer"
".py:32 0 1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0"
" 0 0 0 -1 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M"
" 1 1 1 1 0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1"
" 1 0 0 0 0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 "
"1 1 1 1 1 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0"
" 6 1 0 0 0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0"
" -1 1 1 0 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1"
" 1 1 0 0 0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1"
" 1 0 11 layer.py:36 0 4 6 M >= 2 0  22 counts.st"
"rides[0] == 1 0  22 counts.strides[1] == 0 0  5 "
"M < 4 11 layer.py:33 0  4 25 cdiv((32 * M), 256)"
" * 256 25 cdiv((16 * M), 256) * 256 11 max($0, $"
"1) 7 $2 + $1 1 2 1 4 1 4 2 1 4 1 1 3 1 0 6 32 * "
"M 1 0 6 16 * M 2 $2 6 16 * M 2 $3 5 0 5 8 5 1 0 "
"0 0 0 0 0 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 "
"0 0 0 0 -1 1 1 0 0 0 0 -1 1 8 0 0 0 0 -1 1 0 0 0"
" 0 0 -1 1 1 0 0 0 0 1 3 22 (8 * M + 1023) // 102"
"4 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8"
" 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1"
" 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 "
"1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1"
" 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 "
"0 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 "
"0 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1"
" 1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0 "
"0 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0"
" 0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 "
"0 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 l"
"ayer.py:36 0 5 6 M >= 2 0  22 counts.strides[0] "
"== 1 0  22 counts.strides[1] >= 2 0  22 counts.s"
"trides[1] == M 11 layer.py:32 21 counts.strides["
"1] < 4 11 layer.py:33 0  4 41 cdiv((32 * counts."
"strides[1]), 256) * 256 41 cdiv((16 * counts.str"
"ides[1]), 256) * 256 11 max($0, $1) 7 $2 + $1 1 "
"2 1 4 1 4 2 1 4 1 1 3 1 0 22 32 * counts.strides"
"[1] 1 0 22 16 * counts.strides[1] 2 $2 22 16 * c"
"ounts.strides[1] 2 $3 5 0 0 5 5 1 0 0 0 0 0 0 1 "
"0 0 0 0 0 -1 21 8 * counts.strides[1] 0 0 0 0 -1"
" 1 1 0 0 0 0 -1 1 1 0 0 0 0 1 3 38 (8 * counts.s"
"trides[1] + 1023) // 1024 1 1 1 1 0 11 layer.py:"
"32 1 0 3 5 1 0 2 17 counts.strides[1] 1 8 2 1 1 "
"17 counts.strides[1] 0 0 3 1 0 2 1 8 1 4 2 1 4 1"
" 1 0 0 7 1 0 2 17 counts.strides[1] 1 4 2 1 4 1 "
"1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 0 0 0 2 1"
" 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0 -1 5 sca"
"le 0 0 0 0 1 3 17 counts.strides[1] 1 1 1 1 0 11"
" layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0 0 "
"-1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 1 0"
" 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 "
"0 -1 21 4 * counts.strides[1] 0 0 0 0 -1 17 coun"
"ts.strides[1] 0 0 0 0 -1 1 1 0 0 0 0 -1 1 4 0 0 "
"0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 38 (4 * co"
"unts.strides[1] + 1023) // 1024 1 1 1 1 0 11 lay"
"er.py:36 0 5 6 M >= 2 0  22 counts.strides[0] =="
" 1 0  22 counts.strides[1] >= 2 0  22 counts.str"
"ides[1] != M 11 layer.py:32 5 M < 4 11 layer.py:"
"33 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv((16"
" * M), 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 1"
" 4 1 4 2 1 4 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $"
"2 6 16 * M 2 $3 5 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 "
"0 0 -1 5 8 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0"
" 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 17 counts."
"strides[1] 0 0 0 0 1 3 22 (8 * M + 1023) // 1024"
" 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 "
"2 1 1 1 M 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 "
"0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1"
" 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 "
"1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0"
" 11 layer.py:19 0 2 4 4 1 0 0 0 0 0 -1 1 0 0 0 0"
" 0 -1 2 16 0 0 0 0 -1 1 1 0 0 0 0 1 3 1 1 1 1 1 "
"1 0 11 layer.py:35 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0"
" 0 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 1 4 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0"
" 0 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 la"
"yer.py:36 0 4 6 M >= 2 0  22 counts.strides[0] ="
"= 0 0  22 counts.strides[1] == 0 0  6 M >= 4 11 "
"layer.py:33 0  4 25 cdiv((32 * M), 256) * 256 25"
" cdiv((16 * M), 256) * 256 11 max($0, $1) 7 $2 +"
" $1 1 2 1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 1"
"6 * M 2 $2 6 16 * M 2 $3 4 0 0 5 5 1 0 0 0 0 0 0"
" 1 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 1 0 0 0 0 -"
"1 1 0 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 "
"1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8"
" 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1"
" M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 "
"1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0"
" 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 l"
"ayer.py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 "
"5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1"
" 1 M 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 2"
"2 (4 * M + 1023) // 1024 1 1 1 1 0 11 layer.py:3"
"4 0 4 6 M >= 2 0  22 counts.strides[0] == 0 0  2"
"2 counts.strides[1] >= 2 0  6 M >= 4 11 layer.py"
":33 0  4 25 cdiv((32 * M), 256) * 256 25 cdiv((1"
"6 * M), 256) * 256 11 max($0, $1) 7 $2 + $1 1 2 "
"1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 "
"$2 6 16 * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0"
" 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 1 8 0 0 0 0 -1 17 counts.strides[1] 0 0"
" 0 0 -1 1 0 0 0 0 0 1 3 22 (8 * M + 1023) // 102"
"4 1 1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8"
" 2 1 8 1 1 0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1"
" 0 2 1 M 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 "
"1 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1"
" 1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 "
"0 11 layer.py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0"
" 0 -1 5 4 * M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 "
"0 0 -1 1 M 0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0"
" 1 3 22 (4 * M + 1023) // 1024 1 1 1 1 0 11 laye"
"r.py:34 0 4 6 M >= 2 0  22 counts.strides[0] == "
"1 0  22 counts.strides[1] == 0 0  6 M >= 4 11 la"
"yer.py:33 0  4 25 cdiv((32 * M), 256) * 256 25 c"
"div((16 * M), 256) * 256 11 max($0, $1) 7 $2 + $"
"1 1 2 1 4 1 M 2 1 M 1 1 3 1 0 6 32 * M 1 0 6 16 "
"* M 2 $2 6 16 * M 2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1"
" 0 0 0 0 0 -1 5 8 * M 0 0 0 0 -1 1 8 0 0 0 0 -1 "
"1 1 0 0 0 0 -1 1 8 0 0 0 0 -1 1 0 0 0 0 0 -1 1 1"
" 0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0"
" 11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 8 1 1 "
"0 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 "
"4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0"
" 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 "
"0 -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer."
"py:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 *"
" M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M "
"0 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 "
"* M + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 5"
" 6 M >= 2 0  22 counts.strides[0] == 1 0  22 cou"
"nts.strides[1] >= 2 0  22 counts.strides[1] != M"
" 11 layer.py:32 6 M >= 4 11 layer.py:33 0  4 25 "
"cdiv((32 * M), 256) * 256 25 cdiv((16 * M), 256)"
" * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 1 M 2 1 "
"M 1 1 3 1 0 6 32 * M 1 0 6 16 * M 2 $2 6 16 * M "
"2 $3 4 0 5 8 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 5 8 "
"* M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M"
" 0 0 0 0 -1 1 1 0 0 0 0 -1 17 counts.strides[1] "
"0 0 0 0 1 3 22 (8 * M + 1023) // 1024 1 1 1 1 0 "
"11 layer.py:32 1 0 3 5 1 0 2 1 M 1 8 2 1 1 1 M 0"
" 0 3 1 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 1 M 1 4"
" 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1 5 7 1 0 0 "
"0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 1 4 0 0 0 0"
" -1 5 scale 0 0 0 0 1 3 1 M 1 1 1 1 0 11 layer.p"
"y:19 0 4 8 4 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 5 4 * "
"M 0 0 0 0 -1 1 M 0 0 0 0 -1 1 1 0 0 0 0 -1 1 M 0"
" 0 0 0 -1 1 4 0 0 0 0 -1 1 1 0 0 0 0 1 3 22 (4 *"
" M + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 5 "
"6 M >= 2 0  22 counts.strides[0] == 1 0  22 coun"
"ts.strides[1] >= 2 0  22 counts.strides[1] == M "
"11 layer.py:32 22 counts.strides[1] >= 4 11 laye"
"r.py:33 0  4 41 cdiv((32 * counts.strides[1]), 2"
"56) * 256 41 cdiv((16 * counts.strides[1]), 256)"
" * 256 11 max($0, $1) 7 $2 + $1 1 2 1 4 17 count"
"s.strides[1] 2 17 counts.strides[1] 1 1 3 1 0 22"
" 32 * counts.strides[1] 1 0 22 16 * counts.strid"
"es[1] 2 $2 22 16 * counts.strides[1] 2 $3 4 0 0 "
"5 5 1 0 0 0 0 0 0 1 0 0 0 0 0 -1 21 8 * counts.s"
"trides[1] 0 0 0 0 -1 1 1 0 0 0 0 -1 1 1 0 0 0 0 "
"1 3 38 (8 * counts.strides[1] + 1023) // 1024 1 "
"1 1 1 0 11 layer.py:32 1 0 3 5 1 0 2 17 counts.s"
"trides[1] 1 8 2 1 1 17 counts.strides[1] 0 0 3 1"
" 0 2 1 8 1 4 2 1 4 1 1 0 0 7 1 0 2 17 counts.str"
"ides[1] 1 4 2 1 4 1 1 0 0 0 0 11 layer.py:32 0 1"
" 5 7 1 0 0 0 0 0 2 1 0 0 0 0 0 6 1 0 0 0 0 0 -1 "
"1 4 0 0 0 0 -1 5 scale 0 0 0 0 1 3 17 counts.str"
"ides[1] 1 1 1 1 0 11 layer.py:19 0 4 8 4 1 0 0 0"
" 0 0 6 1 0 0 0 0 0 -1 21 4 * counts.strides[1] 0"
" 0 0 0 -1 17 counts.strides[1] 0 0 0 0 -1 1 1 0 "
"0 0 0 -1 17 counts.strides[1] 0 0 0 0 -1 1 4 0 0"
" 0 0 -1 1 1 0 0 0 0 1 3 38 (4 * counts.strides[1"
"] + 1023) // 1024 1 1 1 1 0 11 layer.py:34 0 "
      , 38685},
    };
    return tlaunch::exported::unpack_function<Backend>(out, binary_);
  } else
  {
    return {};
  }
}

}  // namespace kernels

#pragma pop_macro("kernels")
#pragma pop_macro("layer")
#pragma pop_macro("bias")
#pragma pop_macro("weight")
#pragma pop_macro("mm")
// NOLINTEND
// clang-format on
