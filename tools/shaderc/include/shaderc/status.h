/* How a call of the shaderc-compatible C API ended. */
#ifndef SHADERC_STATUS_H_
#define SHADERC_STATUS_H_

typedef enum {
  shaderc_compilation_status_success = 0,
  shaderc_compilation_status_invalid_stage = 1, /* Neither the call nor the source names one. */
  shaderc_compilation_status_compilation_error = 2,
  shaderc_compilation_status_internal_error = 3,
  shaderc_compilation_status_null_result_object = 4,
  shaderc_compilation_status_invalid_assembly = 5,
  shaderc_compilation_status_validation_error = 6,
  shaderc_compilation_status_transformation_error = 7,
  shaderc_compilation_status_configuration_error = 8 /* An option has an impossible value. */
} shaderc_compilation_status;

#endif
