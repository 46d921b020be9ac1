// As much of CANN's and PyTorch's headers as triton-ascend's launcher needs in order to compile.
#pragma once

#include <cstdint>

using rtError_t = int;
using rtStream_t = void*;

enum rtMemcpyKind_t { RT_MEMCPY_HOST_TO_DEVICE = 1, RT_MEMCPY_DEVICE_TO_HOST };
enum rtLimitType_t {
  RT_LIMIT_TYPE_LOW_POWER_TIMEOUT,
  RT_LIMIT_TYPE_SIMT_WARP_STACK_SIZE,
  RT_LIMIT_TYPE_SIMT_DVG_WARP_STACK_SIZE,
  RT_LIMIT_TYPE_STACK_SIZE,
};
enum {
  RT_ERROR_NONE = 0,
  RT_MEMORY_HBM = 2,
  RT_MEMORY_HOST = 0x81,
  RT_DEV_BINARY_MAGIC_ELF = 0x43554245,
  RT_DEV_BINARY_MAGIC_ELF_AIVEC = 0x41415246,
};

struct rtDevBinary_t {
  std::uint32_t magic, version;
  const void* data;
  std::uint64_t length;
};
struct rtArgsEx_t {
  void *args, *host_inputs;
  std::uint32_t argsSize, rest[5];
};
struct rtTaskCfgInfo_t {
  std::uint32_t before[3], localMemorySize;
};

extern "C" {
int rtSetDevice(int);
int rtGetSocVersion(char*, std::uint32_t);
int rtGetAiCoreCount(std::uint32_t*);
int rtDeviceSetLimit(int, rtLimitType_t, std::uint32_t);
int rtGetC2cCtrlAddr(std::uint64_t*, std::uint32_t*);
int rtDevBinaryRegister(const rtDevBinary_t*, void**);
int rtFunctionRegister(void*, const void*, const char*, const void*, std::uint32_t);
int rtKernelLaunch(const void*, std::uint32_t, void*, std::uint32_t, void*, rtStream_t);
int rtKernelLaunchWithFlagV2(const void*, std::uint32_t, rtArgsEx_t*, void*, rtStream_t, std::uint32_t,
                             const rtTaskCfgInfo_t*);
int rtMalloc(void**, std::uint64_t, std::uint32_t, std::uint16_t);
int rtMallocHost(void**, std::uint64_t, std::uint16_t);
int rtFree(void*);
int rtFreeHost(void*);
int rtMemcpy(void*, std::uint64_t, const void*, std::uint64_t, rtMemcpyKind_t);
int rtStreamCreate(rtStream_t*, int);
int rtStreamDestroy(rtStream_t);
int rtStreamSynchronize(rtStream_t);
std::uint64_t MsprofGetHashId(const char*, std::uint64_t);
int MsprofReportCompactInfo(std::uint32_t, void*, std::uint32_t);
int MsprofReportAdditionalInfo(std::uint32_t, void*, std::uint32_t);
}

// The profiler is never on here, so its records have the right names but not the right layout.
enum {
  MSPROF_REPORT_NODE_LEVEL,
  MSPROF_REPORT_NODE_LAUNCH_TYPE,
  MSPROF_REPORT_NODE_BASIC_INFO_TYPE,
  MSPROF_REPORT_NODE_CONTEXT_ID_INFO_TYPE,
  MSPROF_REPORT_NODE_TENSOR_INFO_TYPE,
  MSPROF_GE_TASK_TYPE_AIV,
  MSPROF_GE_TASK_TYPE_AI_CORE,
  MSPROF_GE_TENSOR_TYPE_INPUT,
  MSPROF_GE_TENSOR_TYPE_OUTPUT,
  MSPROF_GE_TENSOR_DATA_NUM,
  MSPROF_GE_TENSOR_DATA_SHAPE_LEN,
  MSPROF_ADDTIONAL_INFO_DATA_LENGTH,
};
struct msprof_record {
  std::uint64_t level, magicNumber, type, threadId, reserve, beginTime, endTime, itemId, timeStamp,
      profSwitch;
  std::uint64_t opName, opType, taskType, blockDim, ctxIdNum, ctxIds[1], tensorNum;
  struct {
    std::uint64_t tensorType, format, dataType, shape[16];
  } tensorData[16];
};
using MsprofApi = msprof_record;
using MsprofCommandHandle = msprof_record;
using MsprofContextIdInfo = msprof_record;
using MsprofTensorInfo = msprof_record;
struct MsprofCompactInfo : msprof_record {
  struct {
    msprof_record nodeBasicInfo;
  } data;
};
struct MsprofAdditionalInfo : msprof_record {
  char data[sizeof(msprof_record)];
};

namespace at {

enum { kPrivateUse1, kByte };

struct TensorOptions {
  TensorOptions device(int) const { return {}; }
  TensorOptions dtype(int) const { return {}; }
};

/// Its memory is never freed.
struct Tensor {
  void* memory = nullptr;

  Tensor storage() const { return *this; }
  const void* data() const { return memory; }
};

inline Tensor empty(std::uint64_t bytes, TensorOptions = {}) {
  Tensor made;
  rtMalloc(&made.memory, bytes, RT_MEMORY_HBM, 0);
  return made;
}

}  // namespace at

namespace at_npu::native {
inline at::Tensor allocate_workspace(std::uint64_t bytes, rtStream_t) { return at::empty(bytes); }
}  // namespace at_npu::native
