// Makes a template's instance by reading its tokens again, with its parameters bound. Each is made
// once. The bodies of functions and methods wait until the unit ends, and are checked only if they
// are called.
#pragma once

#include "frontend/hlsl/parser/functions.h"
#include "frontend/hlsl/parser/parser.h"

namespace shale::hlsl {

// Of a type or a variable, built in or not. Gives kPoisoned after an error.
Entity Instantiate(Parser& p, SourceLoc loc, Entity of, View<TemplateArgument> arguments);
// Gives none, in silence, if the arguments do not make a valid signature.
FunctionId InstantiateFunction(Parser& p, SourceLoc loc, TemplateId id,
                               View<TemplateArgument> arguments);

// Defines a struct that is a template's instance, if that can be done and has not been. An instance
// that is only named stays incomplete.
void CompleteInstance(Parser& p, SourceLoc loc, TypeId type);

void AddSpecialization(Parser& p, TemplateId of, const Pattern* pattern);
// Records `template<...> type owner<...>::name ...`, for each instance of the owner.
void AddOutsideMember(Parser& p, TemplateId owner, const Pattern* pattern);

// Gives an instance the parameters that its definition names.
void AdoptHeader(Parser& p, FunctionId function, FunctionHeader& header);

// Notes that a function is called.
void RequireBody(Parser& p, SourceLoc loc, FunctionId function);
// Checks the bodies of those that are, and of those that they call in turn.
void CheckRequiredBodies(Parser& p);

}  // namespace shale::hlsl
