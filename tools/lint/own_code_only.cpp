// A clang-tidy plug-in that keeps the checks out of system headers. Version 19 runs every check over them and then
// discards what it found, which takes three quarters of its time.
#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

namespace {

using namespace clang;

class OwnCodeOnly : public tidy::ClangTidyCheck {
public:
    using ClangTidyCheck::ClangTidyCheck;

    void registerMatchers(ast_matchers::MatchFinder* finder) override {
        finder->addMatcher(ast_matchers::translationUnitDecl(), this);
    }

    // The root is matched before its children are visited, so the scope can still be narrowed.
    void check(const ast_matchers::MatchFinder::MatchResult& result) override {
        std::vector<Decl*> own;
        for (Decl* declaration : result.Context->getTranslationUnitDecl()->decls()) {
            const SourceLocation place = declaration->getLocation();
            if (place.isValid() && !result.SourceManager->isInSystemHeader(place)) { own.push_back(declaration); }
        }
        result.Context->setTraversalScope(own);
    }
};

class Module : public tidy::ClangTidyModule {
    void addCheckFactories(tidy::ClangTidyCheckFactories& factories) override {
        factories.registerCheck<OwnCodeOnly>("misc-own-code-only");
    }
};

const tidy::ClangTidyModuleRegistry::Add<Module> registered("craterline", "Skips system headers");

} // namespace
