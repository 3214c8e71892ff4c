#include "testing/vulkan/runner.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "testing/vulkan/device.h"

namespace shale::vulkan {
namespace {

// Indexed by `Resource::Kind`.
constexpr VkDescriptorType kDescriptorTypes[] = {
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,         VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,          VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
    VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_SAMPLER,
};

constexpr VkPushConstantRange kPushConstants = {VK_SHADER_STAGE_ALL, 0, 128};

VkDescriptorType DescriptorType(const Resource& resource) {
  return kDescriptorTypes[static_cast<size_t>(resource.kind)];
}

// A job whose resources are on a device, bound for the next dispatch or draw.
class Submission {
 public:
  Submission(Job& job, VkPipelineBindPoint bind_point) : job_(job), bind_point_(bind_point) {
    for (uint32_t id = 0; id < job.specialization.size(); ++id) {
      constants_.push_back({id, id * uint32_t{sizeof(uint32_t)}, sizeof(uint32_t)});
    }
    specialization_ = {static_cast<uint32_t>(constants_.size()), constants_.data(),
                       constants_.size() * sizeof(uint32_t), job.specialization.data()};

    VkDescriptorSet set = CreateLayoutAndSet();
    for (uint32_t binding = 0; binding < job.resources.size(); ++binding) Upload(set, binding);
    vkCmdBindDescriptorSets(device_.commands(), bind_point, layout_, 0, 1, &set, 0, nullptr);
    if (job.push_constants.empty()) return;
    vkCmdPushConstants(device_.commands(), layout_, VK_SHADER_STAGE_ALL, 0,
                       job.push_constants.size(), job.push_constants.data());
  }

  Device& device() { return device_; }
  VkPipelineLayout layout() const { return layout_; }

  VkPipelineShaderStageCreateInfo Stage(VkShaderStageFlagBits stage, Module words) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = device_.Create(vkCreateShaderModule, vkDestroyShaderModule,
                                     {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = words.size_bytes(),
                                      .pCode = words.data()}),
            .pName = "main",
            .pSpecializationInfo = &specialization_};
  }

  // `create` is vkCreateComputePipelines or vkCreateGraphicsPipelines.
  absl::Status BindPipeline(auto create, const auto& info) {
    VkPipeline pipeline = VK_NULL_HANDLE;
    const VkResult result = create(device_.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    if (result != VK_SUCCESS) {
      return absl::InvalidArgumentError(absl::StrCat("pipeline refused: VkResult ", int{result}));
    }
    vkCmdBindPipeline(device_.commands(), bind_point_, device_.Own(pipeline, vkDestroyPipeline));
    return absl::OkStatus();
  }

  // Runs the commands, and copies the resources back into the job.
  void Finish() {
    device_.Finish();
    for (size_t i = 0; i < contents_.size(); ++i) {
      std::ranges::copy(contents_[i], job_.resources[i].bytes.begin());
    }
  }

 private:
  VkDescriptorSet CreateLayoutAndSet() {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Resource& resource : job_.resources) {
      bindings.push_back({static_cast<uint32_t>(bindings.size()), DescriptorType(resource), 1,
                          VK_SHADER_STAGE_ALL});
      sizes.push_back({DescriptorType(resource), 1});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    VkDescriptorSetLayout set_layout =
        device_.Create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                        .bindingCount = count,
                        .pBindings = bindings.data()});
    layout_ = device_.Create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                             {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                              .setLayoutCount = 1,
                              .pSetLayouts = &set_layout,
                              .pushConstantRangeCount = 1,
                              .pPushConstantRanges = &kPushConstants});
    const VkDescriptorSetAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = device_.Create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = count,
                                          .pPoolSizes = sizes.data()}),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    Check(vkAllocateDescriptorSets(device_.handle(), &allocation, &set), "allocate descriptors");
    return set;
  }

  VkSampler CreateSampler() {
    return device_.Create(vkCreateSampler, vkDestroySampler,
                          {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                           .magFilter = VK_FILTER_LINEAR,
                           .minFilter = VK_FILTER_LINEAR,
                           .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                           .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE});
  }

  void Upload(VkDescriptorSet set, uint32_t binding) {
    const Resource& resource = job_.resources[binding];
    // Vulkan ignores the parts that a descriptor's type does not have.
    VkDescriptorImageInfo image_info = {CreateSampler(), VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    Buffer buffer;
    if (resource.width != 0) {
      const Image image = device_.CreateImage(resource.bytes, resource.width);
      image_info.imageView = image.view;
      buffer = image.staging;
    } else if (resource.kind != Resource::Kind::kSampler) {
      buffer = device_.CreateBuffer(resource.bytes);
    }
    contents_.push_back(buffer.bytes);

    const VkDescriptorBufferInfo buffer_info = {buffer.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType = DescriptorType(resource),
                                        .pImageInfo = &image_info,
                                        .pBufferInfo = &buffer_info};
    vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
  }

  Job& job_;
  VkPipelineBindPoint bind_point_;
  Device device_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  std::vector<VkSpecializationMapEntry> constants_;
  VkSpecializationInfo specialization_ = {};
  std::vector<std::span<std::byte>> contents_;  // Each resource's mapped bytes.
};

absl::Status BindGraphicsPipeline(Submission& submission, Module vertex, Module fragment,
                                  const VkRect2D& area) {
  const VkPipelineShaderStageCreateInfo stages[] = {
      submission.Stage(VK_SHADER_STAGE_VERTEX_BIT, vertex),
      submission.Stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
  const VkVertexInputBindingDescription binding = {.stride = sizeof(Texel)};
  const VkVertexInputAttributeDescription attribute = {.format = kTexelFormat};
  const VkPipelineVertexInputStateCreateInfo input = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &binding,
      .vertexAttributeDescriptionCount = 1,
      .pVertexAttributeDescriptions = &attribute};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const auto size = static_cast<float>(area.extent.width);
  const VkViewport viewport = {.width = size, .height = size, .maxDepth = 1};
  const VkPipelineViewportStateCreateInfo viewports = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &viewport,
      .scissorCount = 1,
      .pScissors = &area};
  const VkPipelineRasterizationStateCreateInfo rasterization = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState write_all = {.colorWriteMask = 0xf};
  const VkPipelineColorBlendStateCreateInfo blend = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &write_all};
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &kTexelFormat};
  const VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &rendering,
      .stageCount = std::size(stages),
      .pStages = stages,
      .pVertexInputState = &input,
      .pInputAssemblyState = &assembly,
      .pViewportState = &viewports,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pColorBlendState = &blend,
      .layout = submission.layout()};
  return submission.BindPipeline(vkCreateGraphicsPipelines, info);
}

void RecordDraw(Device& device, const Image& target, const VkRect2D& area,
                std::span<const Texel> vertices) {
  const VkRenderingAttachmentInfo attachment = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = target.view,
      .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                     .renderArea = area,
                                     .layerCount = 1,
                                     .colorAttachmentCount = 1,
                                     .pColorAttachments = &attachment};
  const Buffer buffer = device.CreateBuffer(std::as_bytes(vertices));
  const VkDeviceSize offset = 0;
  vkCmdBindVertexBuffers(device.commands(), 0, 1, &buffer.handle, &offset);
  vkCmdBeginRendering(device.commands(), &rendering);
  vkCmdDraw(device.commands(), vertices.size(), 1, 0, 0);
  vkCmdEndRendering(device.commands());
}

}  // namespace

absl::Status Dispatch(Module compute, Job& job) {
  Submission submission(job, VK_PIPELINE_BIND_POINT_COMPUTE);
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = submission.Stage(VK_SHADER_STAGE_COMPUTE_BIT, compute),
      .layout = submission.layout()};
  absl::Status status = submission.BindPipeline(vkCreateComputePipelines, info);
  if (!status.ok()) return status;
  const auto [x, y, z] = job.workgroups;
  vkCmdDispatch(submission.device().commands(), x, y, z);
  submission.Finish();
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Texel>> Draw(Module vertex, Module fragment,
                                        std::span<const Texel> vertices, uint32_t size, Job& job) {
  Submission submission(job, VK_PIPELINE_BIND_POINT_GRAPHICS);
  const VkRect2D area = {.extent = {size, size}};
  absl::Status status = BindGraphicsPipeline(submission, vertex, fragment, area);
  if (!status.ok()) return status;
  std::vector<Texel> pixels(size_t{size} * size);
  const Image target = submission.device().CreateImage(std::as_bytes(std::span(pixels)), size);
  RecordDraw(submission.device(), target, area, vertices);
  submission.Finish();
  std::memcpy(pixels.data(), target.staging.bytes.data(), target.staging.bytes.size());
  return pixels;
}

}  // namespace shale::vulkan
