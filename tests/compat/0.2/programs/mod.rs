//! Programs that were written against release 0.2.

mod languages;
mod lexers;
mod loading;

/// Runs the same programs on each copy of the generated code.
macro_rules! use_generated_code {
    () => {
        include!("projects.rs");
        include!("search.rs");
        include!("server.rs");
        include!("trees.rs");
    };
}

/// As release 0.2 generated it.
mod checked_in {
    mod dialect {
        include!("../generated/dialect.rs");
    }
    mod syntax {
        include!("../generated/core.rs");
    }
    use_generated_code!();
}

/// As the present release generates it.
mod built {
    mod dialect {
        muskox::include_grammar!("dialect.mox");
    }
    mod syntax {
        muskox::include_grammar!("core.mox");
    }
    use_generated_code!();
}

/// The grammars of release 0.1, with their hooks and actions, as release 0.2 generated them.
mod older_grammars {
    mod alone {
        include!("../generated/alone.rs");
    }
    mod script {
        include!("../generated/script.rs");
    }
    mod steering {
        include!("../generated/steering.rs");
    }
    mod sums {
        include!("../generated/sums.rs");
    }
    include!("../../0.1/programs/typed.rs");
    include!("../../0.1/programs/actions.rs");
}
