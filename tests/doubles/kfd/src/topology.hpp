// The files in which the driver describes the machine. Node 0 is the CPU, and each GPU is a node after it.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace kfd {

using properties = std::map<std::string, std::uint64_t>;

inline constexpr std::uint64_t device_memory_bytes = std::uint64_t{8} << 30;
inline constexpr std::uint32_t first_gpu_id = 1000;

/// Each has few compute units, so that a full cooperative grid runs quickly.
inline properties properties_of(const std::string& processor) {
  constexpr std::uint64_t doorbell_type_2 = 0x2000;
  constexpr std::uint64_t sram_ecc = 0x400'0000;
  const std::map<std::string, properties> known{{"gfx942",
                                                 {{"gfx_target_version", 90402},
                                                  {"device_id", 0x74A1},
                                                  {"capability", doorbell_type_2 | sram_ecc},
                                                  {"wave_front_size", 64},
                                                  {"max_waves_per_simd", 8},
                                                  {"simd_count", 32},
                                                  {"simd_per_cu", 4},
                                                  {"simd_arrays_per_engine", 1}}},
                                                {"gfx1100",
                                                 {{"gfx_target_version", 110000},
                                                  {"device_id", 0x744C},
                                                  {"capability", doorbell_type_2},
                                                  {"wave_front_size", 32},
                                                  {"max_waves_per_simd", 16},
                                                  {"simd_count", 16},
                                                  {"simd_per_cu", 2},
                                                  {"simd_arrays_per_engine", 2}}}};
  properties all = known.at(processor);
  all.insert({{"vendor_id", 0x1002},
              {"array_count", 2},
              {"cu_per_simd_array", 4},
              {"num_xcc", 1},
              {"lds_size_in_kb", 64},
              {"num_gws", 64},  // for cooperative launches
              {"max_slots_scratch_cu", 32},
              {"num_cp_queues", 24},
              {"num_sdma_engines", 2},
              {"num_sdma_queues_per_engine", 6},
              {"max_engine_clk_fcompute", 2100},
              {"fw_version", 550},
              {"mem_banks_count", 1},
              {"caches_count", 1},
              {"io_links_count", 1}});
  return all;
}

class topology {
 public:
  bool choose(const std::string& devices) {
    std::vector<std::string> wanted;
    std::istringstream list{devices};
    for (std::string name; std::getline(list, name, ',');) {
      wanted.push_back(name);
    }
    if (folder_.empty()) {
      processors_ = wanted;
    }
    return processors_ == wanted;
  }

  [[nodiscard]] const std::vector<std::string>& processors() const { return processors_; }

  /// Writes the files on first use.
  const std::string& folder() {
    if (folder_.empty()) {
      folder_ = std::filesystem::temp_directory_path() / "tlaunch-kfd-XXXXXX";
      mkdtemp(folder_.data());
      writer_ = getpid();
      write_all();
    }
    return folder_;
  }

  void remove_files() const {
    if (writer_ == getpid()) {
      std::filesystem::remove_all(folder_);
    }
  }

 private:
  void write_all() const {
    open("generation_id") << "1\n";
    write("system_properties", {{"platform_id", 0}});
    open("nodes/0/gpu_id") << "0\n";
    write("nodes/0/properties", {{"cpu_cores_count", 2},
                                 {"max_engine_clk_ccompute", 2000},
                                 {"mem_banks_count", 1},
                                 {"io_links_count", processors_.size()}});
    write("nodes/0/mem_banks/0/properties", {{"heap_type", 0}, {"size_in_bytes", 2 * device_memory_bytes}});
    for (std::size_t device = 0; device < processors_.size(); ++device) {
      write_gpu(device);
    }
  }

  void write_gpu(std::size_t device) const {
    constexpr std::uint64_t first_processor = 0x8000'1000;
    constexpr std::uint64_t host_visible_heap = 1;  // a large BAR
    constexpr std::uint64_t gpu_data_cache = 9;
    constexpr std::uint64_t pci_express = 2;
    const std::size_t number = device + 1;
    const std::string node = "nodes/" + std::to_string(number);
    properties gpu = properties_of(processors_[device]);
    gpu.insert({{"simd_id_base", first_processor},
                {"location_id", number << 8},
                {"unique_id", number},
                {"drm_render_minor", 128 + device}});
    open(node + "/gpu_id") << first_gpu_id + device << '\n';
    write(node + "/properties", gpu);
    write(node + "/mem_banks/0/properties", {{"heap_type", host_visible_heap},
                                             {"size_in_bytes", device_memory_bytes},
                                             {"width", 384},
                                             {"mem_clk_max", 1200}});
    write(node + "/caches/0/properties", {{"processor_id_low", first_processor},
                                          {"type", gpu_data_cache},
                                          {"level", 1},
                                          {"size", 32},
                                          {"cache_line_size", 128}});
    const auto link = [&](std::size_t from, std::size_t to) {
      return properties{
          {"type", pci_express}, {"node_from", from}, {"node_to", to}, {"weight", 20}, {"flags", 1}};
    };
    write(node + "/io_links/0/properties", link(number, 0));
    write("nodes/0/io_links/" + std::to_string(device) + "/properties", link(0, number));
  }

  [[nodiscard]] std::ofstream open(const std::string& name) const {
    const auto path = std::filesystem::path{folder_} / name;
    std::filesystem::create_directories(path.parent_path());
    return std::ofstream{path};
  }

  void write(const std::string& name, const properties& values) const {
    std::ofstream file = open(name);
    for (const auto& [key, value] : values) {
      file << key << ' ' << value << '\n';
    }
  }

  std::vector<std::string> processors_{"gfx942", "gfx1100"};
  std::string folder_;
  pid_t writer_ = 0;
};

}  // namespace kfd
