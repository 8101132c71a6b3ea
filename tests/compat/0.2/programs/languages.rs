//! Every name and signature of the shipped languages. That this compiles is the test.

#![allow(dead_code, unused_imports, unused_variables)]

macro_rules! starts {
    ($($parse:ident, $parser:ident: $root:ty;)*) => {
        fn starts() {
            $(let _: $root = $parse("").root(); let _: $root = $parser().parse("").root();)*
            let _: (Tree, &muskox::Language, Option<TokenKind>) =
                (parse(""), language(), lexer("").next().map(|token| token.kind));
        }
    };
}

macro_rules! choices {
    ($($choice:ident: $($node:ident)*;)*) => {
        fn choices() {
            $($(let _ = |node: $node| _ = [$choice::$node(node), node.into()];)*)*
        }
    };
}

macro_rules! nodes {
    ($($node:ident, $enter:ident, $leave:ident { $($label:ident $(.$first:ident)?: $type:ty),* })*) => {
        fn nodes<'t>(visitor: &mut impl Visitor<'t>) {
            $(let _ = |node: $node<'t>| {
                let _ = (visitor.$enter(node), visitor.$leave(node), NodeKind::$node);
                $(let _: $type = node.$label()$(.$first())?;)*
            };)*
        }
    };
}

macro_rules! kinds {
    ($($kinds:ident: $($kind:ident)*;)*) => {
        $(const _: &[$kinds] = &[$($kinds::$kind),*];)*
    };
}

mod go {
    use muskox_languages::go::*;

    starts! {
        parse, parser: File;
        parse_file, parser_for_file: File;
    }
    choices! {
        Decl: GenDecl FuncDecl;
        Type: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType StructType
            InterfaceType FuncType;
        TypeName: Ident IndexExpr IndexListExpr SelectorExpr;
        Embedded: Ident StarExpr IndexExpr IndexListExpr SelectorExpr;
        ParamType: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr Ellipsis MapType ChanType
            StructType InterfaceType FuncType;
        Constraint: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType
            StructType InterfaceType FuncType BinaryExpr UnaryExpr;
        Term: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType StructType
            InterfaceType FuncType UnaryExpr;
        Stmt: BlockStmt DeclStmt LabeledStmt GoStmt DeferStmt ReturnStmt BranchStmt ForStmt RangeStmt SwitchStmt
            TypeSwitchStmt SelectStmt IncDecStmt AssignStmt ExprStmt SendStmt IfStmt;
        SimpleStmt: IncDecStmt AssignStmt ExprStmt SendStmt;
        Else: BlockStmt IfStmt;
        TypeSwitchGuard: AssignStmt ExprStmt;
        Comm: AssignStmt ExprStmt SendStmt;
        Expr: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType StructType
            InterfaceType FuncType BinaryExpr UnaryExpr TypeAssertExpr BasicLit CompositeLit FuncLit SliceExpr
            CallExpr;
        Unary: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType StructType
            InterfaceType FuncType UnaryExpr TypeAssertExpr BasicLit CompositeLit FuncLit SliceExpr CallExpr;
        Receivable: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType StructType
            InterfaceType FuncType UnaryExpr TypeAssertExpr BasicLit CompositeLit FuncLit SliceExpr CallExpr;
        Primary: ArrayType Ident ParenExpr IndexExpr IndexListExpr SelectorExpr MapType StructType InterfaceType
            FuncType TypeAssertExpr BasicLit CompositeLit FuncLit SliceExpr CallExpr;
        Reference: Ident IndexExpr IndexListExpr SelectorExpr;
        Element: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType StructType
            InterfaceType FuncType BinaryExpr UnaryExpr TypeAssertExpr BasicLit CompositeLit FuncLit SliceExpr
            CallExpr KeyValueExpr;
        ElementValue: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr MapType ChanType
            StructType InterfaceType FuncType BinaryExpr UnaryExpr TypeAssertExpr BasicLit CompositeLit FuncLit
            SliceExpr CallExpr;
        Spec: ImportSpec ValueSpec TypeSpec;
        ExprOrEllipsis: ArrayType Ident StarExpr ParenExpr IndexExpr IndexListExpr SelectorExpr Ellipsis MapType
            ChanType StructType InterfaceType FuncType BinaryExpr UnaryExpr TypeAssertExpr BasicLit CompositeLit
            FuncLit SliceExpr CallExpr;
    }
    nodes! {
        File, enter_file, leave_file { name: Token, imports: muskox::Items<GenDecl>, decls: muskox::Items<Decl> }
        GenDecl, enter_gen_decl, leave_gen_decl { tok: Token, tok_kind: GenDeclTok, specs: muskox::Items<Spec> }
        ImportSpec, enter_import_spec, leave_import_spec { name: Option<Token>, dot: Option<Token>, path: Token }
        ValueSpec, enter_value_spec, leave_value_spec { names: muskox::Items<Token>, r#type: Option<Type>, values:
            muskox::Items<Expr> }
        TypeSpec, enter_type_spec, leave_type_spec { name: Token, type_params: Option<FieldList>, assign:
            Option<Token>, r#type: Type }
        ArrayType, enter_array_type, leave_array_type { len: Option<ExprOrEllipsis>, elt: Type }
        FuncDecl, enter_func_decl, leave_func_decl { recv: Option<FieldList>, name: Token, type_params:
            Option<FieldList>, body: Option<BlockStmt>, params: FieldList, results: Option<FieldList> }
        Ident, enter_ident, leave_ident { name: Token }
        StarExpr, enter_star_expr, leave_star_expr { x: Unary }
        ParenExpr, enter_paren_expr, leave_paren_expr { x: Expr }
        IndexExpr, enter_index_expr, leave_index_expr { x: Primary, index: Expr }
        IndexListExpr, enter_index_list_expr, leave_index_list_expr { x: Primary, indices: muskox::Items<Expr> }
        SelectorExpr, enter_selector_expr, leave_selector_expr { x: Primary, sel: Token }
        Ellipsis, enter_ellipsis, leave_ellipsis { elt: Option<Type> }
        MapType, enter_map_type, leave_map_type { key: Type, value: Type }
        ChanType, enter_chan_type, leave_chan_type { receive_only: Option<Token>, value: Type, send_only:
            Option<Token> }
        StructType, enter_struct_type, leave_struct_type { fields: FieldList }
        FieldList, enter_field_list, leave_field_list { list: muskox::Items<Field> }
        Field, enter_field, leave_field { names: muskox::Items<Ident>, r#type: ExprOrEllipsis, tag: Option<Token> }
        InterfaceType, enter_interface_type, leave_interface_type { methods: FieldList }
        FuncType, enter_func_type, leave_func_type { params: FieldList, results: Option<FieldList> }
        BinaryExpr, enter_binary_expr, leave_binary_expr { x: Expr, op: Token, op_kind: BinaryExprOp, y: Expr }
        UnaryExpr, enter_unary_expr, leave_unary_expr { op: Token, op_kind: UnaryExprOp, x: Unary }
        BlockStmt, enter_block_stmt, leave_block_stmt { list: muskox::Items<Stmt> }
        DeclStmt, enter_decl_stmt, leave_decl_stmt { decl: GenDecl }
        LabeledStmt, enter_labeled_stmt, leave_labeled_stmt { label: Token, stmt: Option<Stmt> }
        GoStmt, enter_go_stmt, leave_go_stmt { call: CallExpr }
        DeferStmt, enter_defer_stmt, leave_defer_stmt { call: CallExpr }
        ReturnStmt, enter_return_stmt, leave_return_stmt { results: muskox::Items<Expr> }
        BranchStmt, enter_branch_stmt, leave_branch_stmt { tok: Token, tok_kind: BranchStmtTok, label: Option<Token>
            }
        ForStmt, enter_for_stmt, leave_for_stmt { cond: Option<Expr>, post: Option<SimpleStmt>, body: BlockStmt,
            init: Option<SimpleStmt> }
        RangeStmt, enter_range_stmt, leave_range_stmt { lhs: muskox::Items<Expr>, tok: Option<Token>, tok_kind:
            Option<RangeStmtTok>, x: Expr, body: BlockStmt }
        SwitchStmt, enter_switch_stmt, leave_switch_stmt { tag: Option<Expr>, body: SwitchBody, init:
            Option<SimpleStmt> }
        TypeSwitchStmt, enter_type_switch_stmt, leave_type_switch_stmt { assign: TypeSwitchGuard, body: SwitchBody,
            init: Option<SimpleStmt> }
        SelectStmt, enter_select_stmt, leave_select_stmt { body: SelectBody }
        IncDecStmt, enter_inc_dec_stmt, leave_inc_dec_stmt { x: Expr, tok: Token, tok_kind: IncDecStmtTok }
        AssignStmt, enter_assign_stmt, leave_assign_stmt { lhs: muskox::Items<Expr>, tok: Token, tok_kind:
            AssignStmtTok, rhs: muskox::Items<Expr> }
        ExprStmt, enter_expr_stmt, leave_expr_stmt { x: Expr }
        SendStmt, enter_send_stmt, leave_send_stmt { chan: Expr, value: Expr }
        IfStmt, enter_if_stmt, leave_if_stmt { init: Option<SimpleStmt>, cond: Expr, body: BlockStmt, r#else:
            Option<Else> }
        TypeAssertExpr, enter_type_assert_expr, leave_type_assert_expr { x: Primary, r#type: Option<Type> }
        SwitchBody, enter_switch_body, leave_switch_body { list: muskox::Items<CaseClause> }
        CaseClause, enter_case_clause, leave_case_clause { values: muskox::Items<Expr>, list: muskox::Items<Stmt> }
        SelectBody, enter_select_body, leave_select_body { list: muskox::Items<CommClause> }
        CommClause, enter_comm_clause, leave_comm_clause { list: muskox::Items<Stmt>, comm: Option<Comm> }
        BasicLit, enter_basic_lit, leave_basic_lit { value: Token, value_kind: BasicLitValue }
        CompositeLit, enter_composite_lit, leave_composite_lit { r#type: Option<Type>, elts: muskox::Items<Element>
            }
        FuncLit, enter_func_lit, leave_func_lit { r#type: FuncType, body: BlockStmt }
        SliceExpr, enter_slice_expr, leave_slice_expr { x: Primary, low: Option<Expr>, high: Option<Expr>, max:
            Option<Expr> }
        CallExpr, enter_call_expr, leave_call_expr { fun: Unary, args: muskox::Items<Expr>, ellipsis: Option<Token>
            }
        KeyValueExpr, enter_key_value_expr, leave_key_value_expr { key: ElementValue, value: ElementValue }
    }
    kinds! {
        GenDeclTok: ImportKeyword ConstKeyword VarKeyword TypeKeyword;
        BinaryExprOp: Star Bar Slash Percent LessLess GreaterGreater Ampersand AmpersandCaret Plus Minus Caret
            EqualEqual BangEqual Less LessEqual Greater GreaterEqual AmpersandAmpersand BarBar;
        UnaryExprOp: LessMinus Tilde Ampersand Plus Minus Caret Bang;
        BranchStmtTok: BreakKeyword ContinueKeyword GotoKeyword FallthroughKeyword;
        RangeStmtTok: Equal ColonEqual;
        IncDecStmtTok: PlusPlus MinusMinus;
        AssignStmtTok: Equal ColonEqual PlusEqual MinusEqual StarEqual SlashEqual PercentEqual AmpersandEqual
            BarEqual CaretEqual LessLessEqual GreaterGreaterEqual AmpersandCaretEqual;
        BasicLitValue: Int Float Imag Char String;
        TokenKind: EndOfInput Error Skipped Space Comment Name Int Float Imag Char String Newline Semicolon
            PackageKeyword Comma LeftParen RightParen ImportKeyword ConstKeyword VarKeyword TypeKeyword Dot Equal
            LeftBracket RightBracket FuncKeyword Star DotDotDot MapKeyword LessMinus ChanKeyword StructKeyword
            LeftBrace RightBrace InterfaceKeyword Bar Tilde CaseKeyword DefaultKeyword Colon GoKeyword DeferKeyword
            ReturnKeyword BreakKeyword ContinueKeyword GotoKeyword FallthroughKeyword ForKeyword ColonEqual
            RangeKeyword SwitchKeyword SelectKeyword PlusPlus MinusMinus PlusEqual MinusEqual StarEqual SlashEqual
            PercentEqual AmpersandEqual BarEqual CaretEqual LessLessEqual GreaterGreaterEqual AmpersandCaretEqual
            IfKeyword ElseKeyword Slash Percent LessLess GreaterGreater Ampersand AmpersandCaret Plus Minus Caret
            EqualEqual BangEqual Less LessEqual Greater GreaterEqual AmpersandAmpersand BarBar Bang;
    }
}

mod java {
    use muskox_languages::java::*;

    starts! {
        parse, parser: CompilationUnit;
        parse_compilation_unit, parser_for_compilation_unit: CompilationUnit;
    }
    choices! {
        ModuleDirective: RequiresDirective ExportsDirective OpensDirective UsesDirective ProvidesDirective;
        Name: SimpleName QualifiedName;
        ElementValue: SimpleName QualifiedName Annotation ElementValueArrayInitializer MethodReference
            SwitchExpression PostfixExpression UnaryExpression CastExpression BinaryExpression InstanceofExpression
            ConditionalExpression Assignment LambdaExpression Literal ClassLiteral ParenthesizedExpression
            ArrayAccess ArrayCreationExpression This FieldAccess MethodInvocation ClassInstanceCreationExpression;
        UnannType: PrimitiveType ClassType ArrayType;
        Supertype: AnnotatedType ClassType;
        TypeArgument: AnnotatedType PrimitiveType ClassType ArrayType Wildcard;
        TypeDeclaration: ClassDeclaration EnumDeclaration RecordDeclaration InterfaceDeclaration
            AnnotationInterfaceDeclaration;
        MemberDeclaration: ClassDeclaration EnumDeclaration RecordDeclaration InterfaceDeclaration
            AnnotationInterfaceDeclaration FieldDeclaration MethodDeclaration;
        ClassBodyDeclaration: ClassDeclaration EnumDeclaration RecordDeclaration InterfaceDeclaration
            AnnotationInterfaceDeclaration ConstructorDeclaration InstanceInitializer StaticInitializer
            FieldDeclaration MethodDeclaration;
        RecordBodyDeclaration: ClassDeclaration EnumDeclaration RecordDeclaration InterfaceDeclaration
            AnnotationInterfaceDeclaration ConstructorDeclaration InstanceInitializer StaticInitializer
            CompactConstructorDeclaration FieldDeclaration MethodDeclaration;
        AnnotationInterfaceMemberDeclaration: ClassDeclaration EnumDeclaration RecordDeclaration
            InterfaceDeclaration AnnotationInterfaceDeclaration AnnotationInterfaceElementDeclaration
            FieldDeclaration;
        BlockStatement: ClassDeclaration EnumDeclaration RecordDeclaration InterfaceDeclaration Block
            LocalVariableDeclarationStatement EmptyStatement ExpressionStatement ExplicitConstructorInvocation
            LabeledStatement IfStatement SwitchStatement WhileStatement DoStatement BasicForStatement
            EnhancedForStatement BreakStatement ContinueStatement ReturnStatement YieldStatement AssertStatement
            SynchronizedStatement TryStatement ThrowStatement;
        Statement: Block EmptyStatement ExpressionStatement ExplicitConstructorInvocation LabeledStatement
            IfStatement SwitchStatement WhileStatement DoStatement BasicForStatement EnhancedForStatement
            BreakStatement ContinueStatement ReturnStatement YieldStatement AssertStatement SynchronizedStatement
            TryStatement ThrowStatement;
        Resource: SimpleName QualifiedName LocalVariableDeclaration This FieldAccess;
        Pattern: TypePattern RecordPattern;
        Expression: SimpleName QualifiedName MethodReference SwitchExpression PostfixExpression UnaryExpression
            CastExpression BinaryExpression InstanceofExpression ConditionalExpression Assignment LambdaExpression
            Literal ClassLiteral ParenthesizedExpression ArrayAccess ArrayCreationExpression This FieldAccess
            MethodInvocation ClassInstanceCreationExpression;
        StatementExpression: PostfixExpression UnaryExpression Assignment MethodInvocation
            ClassInstanceCreationExpression;
        Primary: Literal ClassLiteral ParenthesizedExpression ArrayAccess ArrayCreationExpression This FieldAccess
            MethodInvocation ClassInstanceCreationExpression;
        TypeQualifier: SimpleName QualifiedName ClassType;
        Type: AnnotatedType PrimitiveType ClassType ArrayType;
        VariableInitializer: SimpleName QualifiedName ArrayInitializer MethodReference SwitchExpression
            PostfixExpression UnaryExpression CastExpression BinaryExpression InstanceofExpression
            ConditionalExpression Assignment LambdaExpression Literal ClassLiteral ParenthesizedExpression
            ArrayAccess ArrayCreationExpression This FieldAccess MethodInvocation ClassInstanceCreationExpression;
        ResultType: PrimitiveType VoidType ClassType ArrayType;
        LocalVariableType: PrimitiveType VarType ClassType ArrayType;
        ReferenceTarget: SimpleName QualifiedName AnnotatedType PrimitiveType ClassType ArrayType MethodReference
            SwitchExpression PostfixExpression UnaryExpression CastExpression BinaryExpression InstanceofExpression
            ConditionalExpression Assignment LambdaExpression Literal ClassLiteral ParenthesizedExpression
            ArrayAccess ArrayCreationExpression This Super FieldAccess MethodInvocation
            ClassInstanceCreationExpression;
        LambdaBody: SimpleName QualifiedName Block MethodReference SwitchExpression PostfixExpression
            UnaryExpression CastExpression BinaryExpression InstanceofExpression ConditionalExpression Assignment
            LambdaExpression Literal ClassLiteral ParenthesizedExpression ArrayAccess ArrayCreationExpression This
            FieldAccess MethodInvocation ClassInstanceCreationExpression;
        Target: SimpleName QualifiedName MethodReference SwitchExpression PostfixExpression UnaryExpression
            CastExpression BinaryExpression InstanceofExpression ConditionalExpression Assignment LambdaExpression
            Literal ClassLiteral ParenthesizedExpression ArrayAccess ArrayCreationExpression This Super FieldAccess
            MethodInvocation ClassInstanceCreationExpression;
    }
    nodes! {
        CompilationUnit, enter_compilation_unit, leave_compilation_unit { package: Option<PackageDeclaration>,
            imports: muskox::Items<ImportDeclaration>, types: muskox::Items<TypeDeclaration>, module:
            Option<ModuleDeclaration> }
        PackageDeclaration, enter_package_declaration, leave_package_declaration { annotations:
            muskox::Items<Annotation>, name: Name }
        ImportDeclaration, enter_import_declaration, leave_import_declaration { is_static: Option<Token>, name:
            Name, on_demand: Option<Token> }
        ModuleDeclaration, enter_module_declaration, leave_module_declaration { annotations:
            muskox::Items<Annotation>, is_open: Option<Token>, name: Name, directives:
            muskox::Items<ModuleDirective> }
        RequiresDirective, enter_requires_directive, leave_requires_directive { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<RequiresDirectiveModifiers>, module: Name }
        ExportsDirective, enter_exports_directive, leave_exports_directive { package: Name, modules:
            muskox::Items<Name> }
        OpensDirective, enter_opens_directive, leave_opens_directive { modules: muskox::Items<Name>, package: Name }
        UsesDirective, enter_uses_directive, leave_uses_directive { service: Name }
        ProvidesDirective, enter_provides_directive, leave_provides_directive { service: Name, providers:
            muskox::Items<Name> }
        SimpleName, enter_simple_name, leave_simple_name { identifier: Token }
        QualifiedName, enter_qualified_name, leave_qualified_name { qualifier: Name, identifier: Token }
        Annotation, enter_annotation, leave_annotation { name: Name, value: Option<ElementValue>, pairs:
            muskox::Items<ElementValuePair> }
        ElementValuePair, enter_element_value_pair, leave_element_value_pair { name: Token, value: ElementValue }
        ElementValueArrayInitializer, enter_element_value_array_initializer, leave_element_value_array_initializer {
            values: muskox::Items<ElementValue> }
        AnnotatedType, enter_annotated_type, leave_annotated_type { annotations: muskox::Items<Annotation>, r#type:
            UnannType }
        PrimitiveType, enter_primitive_type, leave_primitive_type { keyword: Token, keyword_kind:
            PrimitiveTypeKeyword }
        VoidType, enter_void_type, leave_void_type {}
        VarType, enter_var_type, leave_var_type {}
        ClassType, enter_class_type, leave_class_type { qualifier: Option<TypeQualifier>, name: Token, arguments:
            Option<TypeArguments>, annotations: muskox::Items<Annotation> }
        ArrayType, enter_array_type, leave_array_type { annotations: muskox::Items<Annotation>, component: UnannType
            }
        Dim, enter_dim, leave_dim { annotations: muskox::Items<Annotation> }
        TypeArguments, enter_type_arguments, leave_type_arguments { arguments: muskox::Items<TypeArgument> }
        Wildcard, enter_wildcard, leave_wildcard { annotations: muskox::Items<Annotation>, upper_bound:
            Option<Type>, lower_bound: Option<Type> }
        TypeParameters, enter_type_parameters, leave_type_parameters { parameters: muskox::Items<TypeParameter> }
        TypeParameter, enter_type_parameter, leave_type_parameter { annotations: muskox::Items<Annotation>, name:
            Token, bounds: muskox::Items<Supertype> }
        ClassDeclaration, enter_class_declaration, leave_class_declaration { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<ClassDeclarationModifiers>, annotations: muskox::Items<Annotation>,
            superclass: Option<Supertype>, body: ClassBody, name: Token, type_parameters: Option<TypeParameters>,
            interfaces: muskox::Items<Supertype>, permitted: muskox::Items<Supertype> }
        EnumDeclaration, enter_enum_declaration, leave_enum_declaration { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<EnumDeclarationModifiers>, annotations: muskox::Items<Annotation>, name:
            Token, body: EnumBody, interfaces: muskox::Items<Supertype> }
        RecordDeclaration, enter_record_declaration, leave_record_declaration { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<RecordDeclarationModifiers>, annotations: muskox::Items<Annotation>,
            header: RecordHeader, body: RecordBody, name: Token, type_parameters: Option<TypeParameters>,
            interfaces: muskox::Items<Supertype> }
        InterfaceDeclaration, enter_interface_declaration, leave_interface_declaration { modifiers:
            muskox::Items<Token>, modifiers_kinds.next: Option<InterfaceDeclarationModifiers>, annotations:
            muskox::Items<Annotation>, body: InterfaceBody, name: Token, type_parameters: Option<TypeParameters>,
            interfaces: muskox::Items<Supertype>, permitted: muskox::Items<Supertype> }
        AnnotationInterfaceDeclaration, enter_annotation_interface_declaration,
            leave_annotation_interface_declaration { modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<AnnotationInterfaceDeclarationModifiers>, annotations: muskox::Items<Annotation>, name: Token,
            body: AnnotationInterfaceBody }
        ClassBody, enter_class_body, leave_class_body { members: muskox::Items<ClassBodyDeclaration> }
        EnumBody, enter_enum_body, leave_enum_body { members: muskox::Items<ClassBodyDeclaration>, constants:
            muskox::Items<EnumConstant> }
        RecordBody, enter_record_body, leave_record_body { members: muskox::Items<RecordBodyDeclaration> }
        InterfaceBody, enter_interface_body, leave_interface_body { members: muskox::Items<MemberDeclaration> }
        AnnotationInterfaceBody, enter_annotation_interface_body, leave_annotation_interface_body { members:
            muskox::Items<AnnotationInterfaceMemberDeclaration> }
        ConstructorDeclaration, enter_constructor_declaration, leave_constructor_declaration { modifiers:
            muskox::Items<Token>, modifiers_kinds.next: Option<ConstructorDeclarationModifiers>, annotations:
            muskox::Items<Annotation>, type_parameters: Option<TypeParameters>, name: Token, parameters:
            FormalParameters, body: Block, throws: muskox::Items<Supertype> }
        InstanceInitializer, enter_instance_initializer, leave_instance_initializer { body: Block }
        StaticInitializer, enter_static_initializer, leave_static_initializer { body: Block }
        CompactConstructorDeclaration, enter_compact_constructor_declaration, leave_compact_constructor_declaration
            { modifiers: muskox::Items<Token>, modifiers_kinds.next: Option<CompactConstructorDeclarationModifiers>,
            annotations: muskox::Items<Annotation>, name: Token, body: Block }
        AnnotationInterfaceElementDeclaration, enter_annotation_interface_element_declaration,
            leave_annotation_interface_element_declaration { modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<AnnotationInterfaceElementDeclarationModifiers>, annotations: muskox::Items<Annotation>, r#type:
            UnannType, name: Token, dims: muskox::Items<Dim>, default_value: Option<ElementValue> }
        EnumConstant, enter_enum_constant, leave_enum_constant { annotations: muskox::Items<Annotation>, name:
            Token, arguments: Option<ArgumentList>, body: Option<ClassBody> }
        RecordHeader, enter_record_header, leave_record_header { components: muskox::Items<RecordComponent> }
        RecordComponent, enter_record_component, leave_record_component { annotations: muskox::Items<Annotation>,
            r#type: UnannType, varargs: Option<Varargs>, name: Token }
        FieldDeclaration, enter_field_declaration, leave_field_declaration { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<FieldDeclarationModifiers>, annotations: muskox::Items<Annotation>, r#type:
            UnannType, declarators: muskox::Items<VariableDeclarator> }
        VariableDeclarator, enter_variable_declarator, leave_variable_declarator { name: Token, dims:
            muskox::Items<Dim>, initializer: Option<VariableInitializer> }
        ArrayInitializer, enter_array_initializer, leave_array_initializer { values:
            muskox::Items<VariableInitializer> }
        MethodDeclaration, enter_method_declaration, leave_method_declaration { annotations:
            muskox::Items<Annotation>, modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<MethodDeclarationModifiers>, type_parameters: Option<TypeParameters>, result: ResultType, name:
            Token, parameters: FormalParameters, dims: muskox::Items<Dim>, body: Option<Block>, throws:
            muskox::Items<Supertype> }
        FormalParameters, enter_formal_parameters, leave_formal_parameters { receiver: Option<ReceiverParameter>,
            parameters: muskox::Items<FormalParameter> }
        FormalParameter, enter_formal_parameter, leave_formal_parameter { modifiers: muskox::Items<Token>,
            annotations: muskox::Items<Annotation>, r#type: UnannType, varargs: Option<Varargs>, name: Token, dims:
            muskox::Items<Dim> }
        Varargs, enter_varargs, leave_varargs { annotations: muskox::Items<Annotation> }
        ReceiverParameter, enter_receiver_parameter, leave_receiver_parameter { modifiers: muskox::Items<Token>,
            annotations: muskox::Items<Annotation>, r#type: UnannType, qualifier: Option<Token> }
        Block, enter_block, leave_block { statements: muskox::Items<BlockStatement> }
        LocalVariableDeclarationStatement, enter_local_variable_declaration_statement,
            leave_local_variable_declaration_statement { modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<LocalVariableDeclarationStatementModifiers>, annotations: muskox::Items<Annotation>, declarators:
            muskox::Items<VariableDeclarator>, r#type: LocalVariableType }
        EmptyStatement, enter_empty_statement, leave_empty_statement {}
        ExpressionStatement, enter_expression_statement, leave_expression_statement { expression: Expression }
        ExplicitConstructorInvocation, enter_explicit_constructor_invocation, leave_explicit_constructor_invocation
            { type_arguments: Option<TypeArguments>, keyword: Token, keyword_kind:
            ExplicitConstructorInvocationKeyword, qualifier: Option<Expression>, arguments: ArgumentList }
        LabeledStatement, enter_labeled_statement, leave_labeled_statement { label: Token, body: Statement }
        IfStatement, enter_if_statement, leave_if_statement { consequence: Statement, alternative:
            Option<Statement>, condition: Expression }
        SwitchStatement, enter_switch_statement, leave_switch_statement { selector: Expression, body: SwitchBlock }
        WhileStatement, enter_while_statement, leave_while_statement { body: Statement, condition: Expression }
        DoStatement, enter_do_statement, leave_do_statement { body: Statement, condition: Expression }
        BasicForStatement, enter_basic_for_statement, leave_basic_for_statement { declaration:
            Option<LocalVariableDeclaration>, init: muskox::Items<StatementExpression>, condition:
            Option<Expression>, update: muskox::Items<StatementExpression>, body: Statement }
        EnhancedForStatement, enter_enhanced_for_statement, leave_enhanced_for_statement { declaration:
            LocalVariableDeclaration, iterable: Expression, body: Statement }
        BreakStatement, enter_break_statement, leave_break_statement { label: Option<Token> }
        ContinueStatement, enter_continue_statement, leave_continue_statement { label: Option<Token> }
        ReturnStatement, enter_return_statement, leave_return_statement { value: Option<Expression> }
        YieldStatement, enter_yield_statement, leave_yield_statement { value: Expression }
        AssertStatement, enter_assert_statement, leave_assert_statement { condition: Expression, detail:
            Option<Expression> }
        SynchronizedStatement, enter_synchronized_statement, leave_synchronized_statement { lock: Expression, body:
            Block }
        TryStatement, enter_try_statement, leave_try_statement { body: Block, catches: muskox::Items<CatchClause>,
            resources: muskox::Items<Resource>, finally: Option<Block> }
        ThrowStatement, enter_throw_statement, leave_throw_statement { exception: Expression }
        LocalVariableDeclaration, enter_local_variable_declaration, leave_local_variable_declaration { modifiers:
            muskox::Items<Token>, annotations: muskox::Items<Annotation>, declarators:
            muskox::Items<VariableDeclarator>, r#type: LocalVariableType }
        CatchClause, enter_catch_clause, leave_catch_clause { parameter: CatchFormalParameter, body: Block }
        CatchFormalParameter, enter_catch_formal_parameter, leave_catch_formal_parameter { modifiers:
            muskox::Items<Token>, annotations: muskox::Items<Annotation>, name: Token, dims: muskox::Items<Dim>,
            types: muskox::Items<Supertype> }
        SwitchBlock, enter_switch_block, leave_switch_block { rules: muskox::Items<SwitchRule>, groups:
            muskox::Items<SwitchBlockStatementGroup> }
        SwitchRule, enter_switch_rule, leave_switch_rule { label: SwitchLabel, body: Statement }
        SwitchBlockStatementGroup, enter_switch_block_statement_group, leave_switch_block_statement_group { labels:
            muskox::Items<SwitchLabel>, statements: muskox::Items<BlockStatement> }
        SwitchLabel, enter_switch_label, leave_switch_label { constants: muskox::Items<Expression>, default:
            Option<Token>, patterns: muskox::Items<Pattern>, guard: Option<Expression> }
        TypePattern, enter_type_pattern, leave_type_pattern { modifiers: muskox::Items<Token>, annotations:
            muskox::Items<Annotation>, r#type: LocalVariableType, name: Token }
        RecordPattern, enter_record_pattern, leave_record_pattern { patterns: muskox::Items<Pattern>, r#type:
            ClassType }
        MethodReference, enter_method_reference, leave_method_reference { target: ReferenceTarget, type_arguments:
            Option<TypeArguments>, name: Token, name_kind: MethodReferenceName }
        SwitchExpression, enter_switch_expression, leave_switch_expression { selector: Expression, body: SwitchBlock
            }
        PostfixExpression, enter_postfix_expression, leave_postfix_expression { operand: Expression, operator:
            Token, operator_kind: PostfixExpressionOperator }
        UnaryExpression, enter_unary_expression, leave_unary_expression { operator: Token, operator_kind:
            UnaryExpressionOperator, operand: Expression }
        CastExpression, enter_cast_expression, leave_cast_expression { bounds: muskox::Items<Supertype>, operand:
            Expression, r#type: Type }
        BinaryExpression, enter_binary_expression, leave_binary_expression { left: Expression, operator: Token,
            operator_kind: BinaryExpressionOperator, right: Expression }
        InstanceofExpression, enter_instanceof_expression, leave_instanceof_expression { operand: Expression,
            r#type: Option<Type>, pattern: Option<Pattern> }
        ConditionalExpression, enter_conditional_expression, leave_conditional_expression { condition: Expression,
            consequence: Expression, alternative: Expression }
        Assignment, enter_assignment, leave_assignment { left: Expression, operator: Token, operator_kind:
            AssignmentOperator, right: Expression }
        LambdaExpression, enter_lambda_expression, leave_lambda_expression { parameters: LambdaParameters, body:
            LambdaBody }
        LambdaParameters, enter_lambda_parameters, leave_lambda_parameters { parameters:
            muskox::Items<LambdaParameter> }
        LambdaParameter, enter_lambda_parameter, leave_lambda_parameter { modifiers: muskox::Items<Token>,
            annotations: muskox::Items<Annotation>, varargs: Option<Varargs>, name: Token, dims: muskox::Items<Dim>,
            r#type: Option<LocalVariableType> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        ClassLiteral, enter_class_literal, leave_class_literal { name: Option<Name>, r#type: Option<ResultType> }
        ParenthesizedExpression, enter_parenthesized_expression, leave_parenthesized_expression { expression:
            Expression }
        ArrayAccess, enter_array_access, leave_array_access { array: Expression, index: Expression }
        ArrayCreationExpression, enter_array_creation_expression, leave_array_creation_expression { r#type: Type,
            sizes: muskox::Items<DimExpr>, dims: muskox::Items<Dim>, initializer: Option<ArrayInitializer> }
        This, enter_this, leave_this { qualifier: Option<Name> }
        Super, enter_super, leave_super { qualifier: Option<Name> }
        FieldAccess, enter_field_access, leave_field_access { target: Target, name: Token }
        MethodInvocation, enter_method_invocation, leave_method_invocation { target: Option<Target>, type_arguments:
            Option<TypeArguments>, name: Token, arguments: ArgumentList }
        ArgumentList, enter_argument_list, leave_argument_list { arguments: muskox::Items<Expression> }
        ClassInstanceCreationExpression, enter_class_instance_creation_expression,
            leave_class_instance_creation_expression { qualifier: Option<Expression>, type_arguments:
            Option<TypeArguments>, r#type: Supertype, arguments: ArgumentList, body: Option<ClassBody> }
        DimExpr, enter_dim_expr, leave_dim_expr { annotations: muskox::Items<Annotation>, length: Expression }
    }
    kinds! {
        RequiresDirectiveModifiers: StaticKeyword TransitiveKeyword;
        PrimitiveTypeKeyword: BooleanKeyword ByteKeyword CharKeyword ShortKeyword IntKeyword LongKeyword
            FloatKeyword DoubleKeyword;
        ClassDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        EnumDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        RecordDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        InterfaceDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        AnnotationInterfaceDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword
            PrivateKeyword AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword
            SynchronizedKeyword NativeKeyword TransientKeyword VolatileKeyword;
        ConstructorDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        CompactConstructorDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword
            PrivateKeyword AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword
            SynchronizedKeyword NativeKeyword TransientKeyword VolatileKeyword;
        AnnotationInterfaceElementDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword
            PrivateKeyword AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword
            SynchronizedKeyword NativeKeyword TransientKeyword VolatileKeyword;
        FieldDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        MethodDeclarationModifiers: NonSealed StaticKeyword PublicKeyword ProtectedKeyword PrivateKeyword
            AbstractKeyword FinalKeyword SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword
            NativeKeyword TransientKeyword VolatileKeyword;
        LocalVariableDeclarationStatementModifiers: AbstractKeyword FinalKeyword StrictfpKeyword ConstKeyword;
        ExplicitConstructorInvocationKeyword: SuperKeyword ThisKeyword;
        MethodReferenceName: Identifier NewKeyword;
        PostfixExpressionOperator: PlusPlus MinusMinus;
        UnaryExpressionOperator: PlusPlus MinusMinus Plus Minus Bang Tilde;
        BinaryExpressionOperator: Star Less Greater Ampersand Bar Plus Minus Slash Percent LessLess GreaterGreater
            GreaterGreaterGreater LessEqual GreaterEqual EqualEqual BangEqual Caret AmpersandAmpersand BarBar;
        AssignmentOperator: Equal PlusEqual MinusEqual StarEqual SlashEqual PercentEqual AmpersandEqual BarEqual
            CaretEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual;
        LiteralValue: IntegerLiteral FloatingPointLiteral CharacterLiteral StringLiteral TextBlock TrueKeyword
            FalseKeyword NullKeyword;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment Identifier IntegerLiteral
            FloatingPointLiteral CharacterLiteral StringLiteral TextBlock NonSealed Semicolon PackageKeyword
            ImportKeyword StaticKeyword Dot Star OpenKeyword ModuleKeyword LeftBrace RightBrace RequiresKeyword
            TransitiveKeyword ExportsKeyword ToKeyword Comma OpensKeyword UsesKeyword ProvidesKeyword WithKeyword At
            LeftParen RightParen Equal PublicKeyword ProtectedKeyword PrivateKeyword AbstractKeyword FinalKeyword
            SealedKeyword StrictfpKeyword DefaultKeyword SynchronizedKeyword NativeKeyword TransientKeyword
            VolatileKeyword BooleanKeyword ByteKeyword CharKeyword ShortKeyword IntKeyword LongKeyword FloatKeyword
            DoubleKeyword VoidKeyword VarKeyword Less LeftBracket RightBracket Greater Question ExtendsKeyword
            SuperKeyword Ampersand InterfaceKeyword ClassKeyword EnumKeyword RecordKeyword ImplementsKeyword
            PermitsKeyword ThrowsKeyword DotDotDot ThisKeyword ConstKeyword Colon IfKeyword ElseKeyword WhileKeyword
            DoKeyword ForKeyword BreakKeyword GotoKeyword ContinueKeyword ReturnKeyword YieldKeyword AssertKeyword
            TryKeyword FinallyKeyword ThrowKeyword CatchKeyword Bar SwitchKeyword MinusGreater CaseKeyword
            WhenKeyword ColonColon NewKeyword PlusPlus MinusMinus Plus Minus Bang Tilde Slash Percent LessLess
            GreaterGreater GreaterGreaterGreater LessEqual GreaterEqual InstanceofKeyword EqualEqual BangEqual Caret
            AmpersandAmpersand BarBar PlusEqual MinusEqual StarEqual SlashEqual PercentEqual AmpersandEqual BarEqual
            CaretEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual TrueKeyword FalseKeyword
            NullKeyword;
    }
}

mod javascript {
    use muskox_languages::javascript::*;

    starts! {
        parse, parser: Program;
        parse_program, parser_for_program: Program;
    }
    choices! {
        Substatement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement
            WhileStatement DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement
            ContinueStatement ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement
            DebuggerStatement BlockStatement;
        Declaration: VariableDeclaration FunctionDeclaration ClassDeclaration;
        Parameter: Identifier ObjectPattern ArrayPattern AssignmentPattern;
        ClassMember: MethodDefinition PropertyDefinition StaticBlock;
        ModuleDeclaration: ImportDeclaration ExportAllDeclaration ExportNamedDeclaration ExportDefaultDeclaration;
        ExportName: Identifier Literal;
        DefaultDeclaration: FunctionDeclaration ClassDeclaration;
        Expression: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        Value: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression;
        Operation: Identifier Literal FunctionExpression ParenthesizedExpression BinaryExpression UnaryExpression
            AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression
            ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression;
        Primary: Identifier Literal FunctionExpression ParenthesizedExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression;
        Link: CallExpression TaggedTemplateExpression MemberExpression;
        Item: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration ClassDeclaration ImportDeclaration ExportAllDeclaration
            ExportNamedDeclaration ExportDefaultDeclaration;
        Statement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration ClassDeclaration;
        ForInit: Identifier VariableDeclaration Literal FunctionExpression ParenthesizedExpression
            SequenceExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression
            LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression
            CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        ForLeft: Identifier VariableDeclaration ObjectPattern ArrayPattern AssignmentPattern RestElement
            ParenthesizedExpression MemberExpression;
        Pattern: Identifier ObjectPattern ArrayPattern AssignmentPattern RestElement ParenthesizedExpression
            MemberExpression;
        Key: Identifier PrivateIdentifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        ImportClause: ImportDefaultSpecifier ImportNamespaceSpecifier ImportSpecifier;
        DefaultExport: Identifier FunctionDeclaration ClassDeclaration Literal FunctionExpression
            ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        PatternMember: RestElement Property;
        PropertyValue: Identifier Literal FunctionExpression ObjectPattern ArrayPattern AssignmentPattern
            RestElement ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        ArrowBody: Identifier BlockStatement Literal FunctionExpression ParenthesizedExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        Callee: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression Super;
        Argument: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression SpreadElement;
        ObjectMember: Property SpreadElement;
    }
    nodes! {
        Program, enter_program, leave_program { hashbang: Option<Token>, body: muskox::Items<Item> }
        Identifier, enter_identifier, leave_identifier { name: Token, name_kind: IdentifierName }
        PrivateIdentifier, enter_private_identifier, leave_private_identifier { name: Token }
        ExpressionStatement, enter_expression_statement, leave_expression_statement { expression: Expression }
        VariableDeclaration, enter_variable_declaration, leave_variable_declaration { kind: Token, kind_kind:
            VariableDeclarationKind, declarations: muskox::Items<VariableDeclarator> }
        EmptyStatement, enter_empty_statement, leave_empty_statement {}
        IfStatement, enter_if_statement, leave_if_statement { test: Expression, consequent: Statement, alternate:
            Option<Statement> }
        SwitchStatement, enter_switch_statement, leave_switch_statement { discriminant: Expression, cases:
            muskox::Items<SwitchCase> }
        WhileStatement, enter_while_statement, leave_while_statement { test: Expression, body: Substatement }
        DoWhileStatement, enter_do_while_statement, leave_do_while_statement { body: Substatement, test: Expression
            }
        ForStatement, enter_for_statement, leave_for_statement { init: Option<ForInit>, body: Substatement, test:
            Option<Expression>, update: Option<Expression> }
        ForInStatement, enter_for_in_statement, leave_for_in_statement { right: Expression, body: Substatement,
            left: ForLeft }
        ForOfStatement, enter_for_of_statement, leave_for_of_statement { is_await: Option<Token>, right: Value,
            body: Substatement, left: ForLeft }
        BreakStatement, enter_break_statement, leave_break_statement { label: Option<Identifier> }
        ContinueStatement, enter_continue_statement, leave_continue_statement { label: Option<Identifier> }
        ReturnStatement, enter_return_statement, leave_return_statement { argument: Option<Expression> }
        ThrowStatement, enter_throw_statement, leave_throw_statement { argument: Expression }
        TryStatement, enter_try_statement, leave_try_statement { block: BlockStatement, handler:
            Option<CatchClause>, finalizer: Option<BlockStatement> }
        LabeledStatement, enter_labeled_statement, leave_labeled_statement { label: Identifier, body: Statement }
        WithStatement, enter_with_statement, leave_with_statement { object: Expression, body: Substatement }
        DebuggerStatement, enter_debugger_statement, leave_debugger_statement {}
        BlockStatement, enter_block_statement, leave_block_statement { body: muskox::Items<Statement> }
        FunctionDeclaration, enter_function_declaration, leave_function_declaration { id: Option<Identifier>,
            is_async: Option<Token>, generator: Option<Token>, body: BlockStatement, params: muskox::Items<Pattern>
            }
        SwitchCase, enter_switch_case, leave_switch_case { test: Option<Expression>, consequent:
            muskox::Items<Statement> }
        CatchClause, enter_catch_clause, leave_catch_clause { param: Option<Parameter>, body: BlockStatement }
        VariableDeclarator, enter_variable_declarator, leave_variable_declarator { id: Parameter, init:
            Option<Value> }
        ClassDeclaration, enter_class_declaration, leave_class_declaration { super_class: Option<Operation>, id:
            Option<Identifier>, body: ClassBody }
        ClassBody, enter_class_body, leave_class_body { body: muskox::Items<ClassMember> }
        MethodDefinition, enter_method_definition, leave_method_definition { is_static: Option<Token>, value:
            FunctionExpression, key: Key, computed: Option<Token>, is_async: Option<Token>, generator:
            Option<Token>, kind: Option<Token>, kind_kind: Option<MethodDefinitionKind> }
        PropertyDefinition, enter_property_definition, leave_property_definition { is_static: Option<Token>, value:
            Option<Value>, key: Key, computed: Option<Token> }
        StaticBlock, enter_static_block, leave_static_block { body: muskox::Items<Statement> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        FunctionExpression, enter_function_expression, leave_function_expression { is_async: Option<Token>,
            generator: Option<Token>, body: BlockStatement, params: muskox::Items<Pattern>, id: Option<Identifier> }
        ImportDeclaration, enter_import_declaration, leave_import_declaration { specifiers:
            muskox::Items<ImportClause>, source: Literal, attributes: muskox::Items<ImportAttribute> }
        ExportAllDeclaration, enter_export_all_declaration, leave_export_all_declaration { exported:
            Option<ExportName>, source: Literal, attributes: muskox::Items<ImportAttribute> }
        ExportNamedDeclaration, enter_export_named_declaration, leave_export_named_declaration { declaration:
            Option<Declaration>, specifiers: muskox::Items<ExportSpecifier>, source: Option<Literal>, attributes:
            muskox::Items<ImportAttribute> }
        ExportDefaultDeclaration, enter_export_default_declaration, leave_export_default_declaration { declaration:
            DefaultExport }
        ImportDefaultSpecifier, enter_import_default_specifier, leave_import_default_specifier { local: Identifier }
        ImportNamespaceSpecifier, enter_import_namespace_specifier, leave_import_namespace_specifier { local:
            Identifier }
        ImportSpecifier, enter_import_specifier, leave_import_specifier { imported: Option<ExportName>, local:
            Identifier }
        ImportAttribute, enter_import_attribute, leave_import_attribute { key: ExportName, value: Literal }
        ExportSpecifier, enter_export_specifier, leave_export_specifier { local: ExportName, exported:
            Option<ExportName> }
        ObjectPattern, enter_object_pattern, leave_object_pattern { properties: muskox::Items<PatternMember> }
        ArrayPattern, enter_array_pattern, leave_array_pattern { elements: muskox::Items<Pattern> }
        AssignmentPattern, enter_assignment_pattern, leave_assignment_pattern { left: Pattern, right: Value }
        RestElement, enter_rest_element, leave_rest_element { argument: Pattern }
        Property, enter_property, leave_property { key: Option<Value>, computed: Option<Token>, generator:
            Option<Token>, is_async: Option<Token>, kind: Option<Token>, kind_kind: Option<PropertyKind>, value:
            PropertyValue }
        ParenthesizedExpression, enter_parenthesized_expression, leave_parenthesized_expression { expression:
            Expression }
        SequenceExpression, enter_sequence_expression, leave_sequence_expression { expressions: muskox::Items<Value>
            }
        ConditionalExpression, enter_conditional_expression, leave_conditional_expression { test: Value, consequent:
            Value, alternate: Value }
        AssignmentExpression, enter_assignment_expression, leave_assignment_expression { left: Pattern, operator:
            Token, operator_kind: AssignmentExpressionOperator, right: Value }
        ArrowFunctionExpression, enter_arrow_function_expression, leave_arrow_function_expression { body: ArrowBody,
            is_async: Option<Token>, params: muskox::Items<Pattern> }
        YieldExpression, enter_yield_expression, leave_yield_expression { argument: Option<Value>, delegate:
            Option<Token> }
        LogicalExpression, enter_logical_expression, leave_logical_expression { left: Value, operator: Token,
            operator_kind: LogicalExpressionOperator, right: Value }
        BinaryExpression, enter_binary_expression, leave_binary_expression { left: Key, operator: Token,
            operator_kind: BinaryExpressionOperator, right: Operation }
        UnaryExpression, enter_unary_expression, leave_unary_expression { operator: Token, operator_kind:
            UnaryExpressionOperator, argument: Operation }
        AwaitExpression, enter_await_expression, leave_await_expression { argument: Operation }
        UpdateExpression, enter_update_expression, leave_update_expression { prefix: Option<Token>, prefix_kind:
            Option<UpdateExpressionPrefix>, argument: Pattern, postfix: Option<Token>, postfix_kind:
            Option<UpdateExpressionPostfix> }
        ThisExpression, enter_this_expression, leave_this_expression {}
        CallExpression, enter_call_expression, leave_call_expression { callee: Callee, arguments:
            muskox::Items<Argument>, optional: Option<Token> }
        NewExpression, enter_new_expression, leave_new_expression { callee: Primary, arguments:
            muskox::Items<Argument> }
        TaggedTemplateExpression, enter_tagged_template_expression, leave_tagged_template_expression { tag: Primary,
            quasi: TemplateLiteral }
        ImportExpression, enter_import_expression, leave_import_expression { source: Value, options: Option<Value> }
        MetaProperty, enter_meta_property, leave_meta_property { meta: Token, meta_kind: MetaPropertyMeta, property:
            Token, property_kind: MetaPropertyProperty }
        MemberExpression, enter_member_expression, leave_member_expression { object: Callee, property: Key,
            computed: Option<Token>, optional: Option<Token> }
        ChainExpression, enter_chain_expression, leave_chain_expression { expression: Link }
        TemplateLiteral, enter_template_literal, leave_template_literal { quasis: muskox::Items<Token>,
            quasis_kinds.next: Option<TemplateLiteralQuasis>, expressions: muskox::Items<Expression> }
        ArrayExpression, enter_array_expression, leave_array_expression { elements: muskox::Items<Argument> }
        ObjectExpression, enter_object_expression, leave_object_expression { properties: muskox::Items<ObjectMember>
            }
        ClassExpression, enter_class_expression, leave_class_expression { super_class: Option<Operation>, body:
            ClassBody, id: Option<Identifier> }
        SpreadElement, enter_spread_element, leave_spread_element { argument: Value }
        Super, enter_super, leave_super {}
    }
    kinds! {
        IdentifierName: Name ClassKeyword ExtendsKeyword StaticKeyword AsyncKeyword GetKeyword LetKeyword OfKeyword
            SetKeyword BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword DebuggerKeyword
            DefaultKeyword DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword FalseKeyword FinallyKeyword
            ForKeyword FunctionKeyword IfKeyword ImportKeyword InKeyword InstanceofKeyword NewKeyword NullKeyword
            ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword ThrowKeyword TrueKeyword TryKeyword TypeofKeyword
            VarKeyword VoidKeyword WhileKeyword WithKeyword;
        VariableDeclarationKind: LetKeyword ConstKeyword VarKeyword;
        MethodDefinitionKind: GetKeyword SetKeyword;
        LiteralValue: Number String Regex FalseKeyword NullKeyword TrueKeyword;
        PropertyKind: GetKeyword SetKeyword;
        AssignmentExpressionOperator: Equal PlusEqual MinusEqual StarEqual SlashEqual PercentEqual StarStarEqual
            LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual BarEqual CaretEqual
            AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual;
        LogicalExpressionOperator: AmpersandAmpersand BarBar QuestionQuestion;
        BinaryExpressionOperator: InKeyword InstanceofKeyword Star StarStar Slash Percent Plus Minus Less Greater
            LessEqual GreaterEqual EqualEqual BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess
            GreaterGreater GreaterGreaterGreater;
        UnaryExpressionOperator: DeleteKeyword TypeofKeyword VoidKeyword Plus Minus Bang Tilde;
        UpdateExpressionPrefix: PlusPlus MinusMinus;
        UpdateExpressionPostfix: PlusPlus MinusMinus;
        MetaPropertyMeta: ImportKeyword NewKeyword;
        MetaPropertyProperty: TargetKeyword MetaKeyword;
        TemplateLiteralQuasis: Template TemplateHead TemplateMiddle TemplateTail;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment HtmlComment HtmlClose Hashbang Name
            PrivateName Number String Template TemplateHead TemplateMiddle TemplateTail Regex Question
            ImpliedSemicolon Semicolon Comma ClassKeyword ExtendsKeyword StaticKeyword AsyncKeyword GetKeyword
            LetKeyword OfKeyword SetKeyword BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword
            DebuggerKeyword DefaultKeyword DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword
            FalseKeyword FinallyKeyword ForKeyword FunctionKeyword IfKeyword ImportKeyword InKeyword
            InstanceofKeyword NewKeyword NullKeyword ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword
            ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword VoidKeyword WhileKeyword WithKeyword
            LeftBrace LeftBracket LeftParen RightParen RightBrace AwaitKeyword Colon Equal Star RightBracket
            FromKeyword AsKeyword DotDotDot EqualGreater YieldKeyword PlusEqual MinusEqual StarEqual SlashEqual
            PercentEqual StarStarEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual
            BarEqual CaretEqual AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual AmpersandAmpersand BarBar
            QuestionQuestion StarStar Slash Percent Plus Minus Less Greater LessEqual GreaterEqual EqualEqual
            BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess GreaterGreater
            GreaterGreaterGreater Bang Tilde PlusPlus MinusMinus Dot TargetKeyword MetaKeyword QuestionDot;
    }
}

mod json {
    use muskox_languages::json::*;

    starts! {
        parse, parser: Document;
        parse_document, parser_for_document: Document;
    }
    choices! {
        Value: Literal Object Array;
    }
    nodes! {
        Document, enter_document, leave_document { value: Value }
        Literal, enter_literal, leave_literal { token: Token, token_kind: LiteralToken }
        Object, enter_object, leave_object { members: muskox::Items<Member> }
        Member, enter_member, leave_member { key: Token, value: Value }
        Array, enter_array, leave_array { items: muskox::Items<Value> }
    }
    kinds! {
        LiteralToken: String Number TrueKeyword FalseKeyword NullKeyword;
        TokenKind: EndOfInput Error Skipped Space String Number TrueKeyword FalseKeyword NullKeyword LeftBrace Comma
            RightBrace Colon LeftBracket RightBracket;
    }
}

mod jsx {
    use muskox_languages::jsx::*;

    starts! {
        parse, parser: Program;
        parse_program, parser_for_program: Program;
    }
    choices! {
        Substatement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement
            WhileStatement DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement
            ContinueStatement ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement
            DebuggerStatement BlockStatement;
        Declaration: VariableDeclaration FunctionDeclaration ClassDeclaration;
        Parameter: Identifier ObjectPattern ArrayPattern AssignmentPattern;
        ClassMember: MethodDefinition PropertyDefinition StaticBlock;
        ModuleDeclaration: ImportDeclaration ExportAllDeclaration ExportNamedDeclaration ExportDefaultDeclaration;
        ExportName: Identifier Literal;
        DefaultDeclaration: FunctionDeclaration ClassDeclaration;
        Expression: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        Value: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        Operation: Identifier Literal FunctionExpression ParenthesizedExpression BinaryExpression UnaryExpression
            AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression
            ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression JSXElement JSXFragment;
        Primary: Identifier Literal FunctionExpression ParenthesizedExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        Link: CallExpression TaggedTemplateExpression MemberExpression;
        Child: JSXElement JSXFragment JSXText JSXExpressionContainer JSXSpreadChild;
        TagName: JSXIdentifier JSXNamespacedName JSXMemberExpression;
        Attribute: JSXAttribute JSXSpreadAttribute;
        AttributeName: JSXIdentifier JSXNamespacedName;
        AttributeValue: Literal JSXElement JSXFragment JSXExpressionContainer;
        Item: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration ClassDeclaration ImportDeclaration ExportAllDeclaration
            ExportNamedDeclaration ExportDefaultDeclaration;
        Statement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration ClassDeclaration;
        ForInit: Identifier VariableDeclaration Literal FunctionExpression ParenthesizedExpression
            SequenceExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression
            LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression
            CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        ForLeft: Identifier VariableDeclaration ObjectPattern ArrayPattern AssignmentPattern RestElement
            ParenthesizedExpression MemberExpression;
        Pattern: Identifier ObjectPattern ArrayPattern AssignmentPattern RestElement ParenthesizedExpression
            MemberExpression;
        Key: Identifier PrivateIdentifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        ImportClause: ImportDefaultSpecifier ImportNamespaceSpecifier ImportSpecifier;
        DefaultExport: Identifier FunctionDeclaration ClassDeclaration Literal FunctionExpression
            ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            JSXElement JSXFragment;
        PatternMember: RestElement Property;
        PropertyValue: Identifier Literal FunctionExpression ObjectPattern ArrayPattern AssignmentPattern
            RestElement ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            JSXElement JSXFragment;
        ArrowBody: Identifier BlockStatement Literal FunctionExpression ParenthesizedExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression JSXElement JSXFragment;
        Callee: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TemplateLiteral ArrayExpression ObjectExpression ClassExpression Super JSXElement JSXFragment;
        Argument: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression SpreadElement JSXElement JSXFragment;
        ObjectMember: Property SpreadElement;
    }
    nodes! {
        Program, enter_program, leave_program { hashbang: Option<Token>, body: muskox::Items<Item> }
        Identifier, enter_identifier, leave_identifier { name: Token, name_kind: IdentifierName }
        PrivateIdentifier, enter_private_identifier, leave_private_identifier { name: Token }
        ExpressionStatement, enter_expression_statement, leave_expression_statement { expression: Expression }
        VariableDeclaration, enter_variable_declaration, leave_variable_declaration { kind: Token, kind_kind:
            VariableDeclarationKind, declarations: muskox::Items<VariableDeclarator> }
        EmptyStatement, enter_empty_statement, leave_empty_statement {}
        IfStatement, enter_if_statement, leave_if_statement { test: Expression, consequent: Statement, alternate:
            Option<Statement> }
        SwitchStatement, enter_switch_statement, leave_switch_statement { discriminant: Expression, cases:
            muskox::Items<SwitchCase> }
        WhileStatement, enter_while_statement, leave_while_statement { test: Expression, body: Substatement }
        DoWhileStatement, enter_do_while_statement, leave_do_while_statement { body: Substatement, test: Expression
            }
        ForStatement, enter_for_statement, leave_for_statement { init: Option<ForInit>, body: Substatement, test:
            Option<Expression>, update: Option<Expression> }
        ForInStatement, enter_for_in_statement, leave_for_in_statement { right: Expression, body: Substatement,
            left: ForLeft }
        ForOfStatement, enter_for_of_statement, leave_for_of_statement { is_await: Option<Token>, right: Value,
            body: Substatement, left: ForLeft }
        BreakStatement, enter_break_statement, leave_break_statement { label: Option<Identifier> }
        ContinueStatement, enter_continue_statement, leave_continue_statement { label: Option<Identifier> }
        ReturnStatement, enter_return_statement, leave_return_statement { argument: Option<Expression> }
        ThrowStatement, enter_throw_statement, leave_throw_statement { argument: Expression }
        TryStatement, enter_try_statement, leave_try_statement { block: BlockStatement, handler:
            Option<CatchClause>, finalizer: Option<BlockStatement> }
        LabeledStatement, enter_labeled_statement, leave_labeled_statement { label: Identifier, body: Statement }
        WithStatement, enter_with_statement, leave_with_statement { object: Expression, body: Substatement }
        DebuggerStatement, enter_debugger_statement, leave_debugger_statement {}
        BlockStatement, enter_block_statement, leave_block_statement { body: muskox::Items<Statement> }
        FunctionDeclaration, enter_function_declaration, leave_function_declaration { id: Option<Identifier>,
            is_async: Option<Token>, generator: Option<Token>, body: BlockStatement, params: muskox::Items<Pattern>
            }
        SwitchCase, enter_switch_case, leave_switch_case { test: Option<Expression>, consequent:
            muskox::Items<Statement> }
        CatchClause, enter_catch_clause, leave_catch_clause { param: Option<Parameter>, body: BlockStatement }
        VariableDeclarator, enter_variable_declarator, leave_variable_declarator { id: Parameter, init:
            Option<Value> }
        ClassDeclaration, enter_class_declaration, leave_class_declaration { super_class: Option<Operation>, id:
            Option<Identifier>, body: ClassBody }
        ClassBody, enter_class_body, leave_class_body { body: muskox::Items<ClassMember> }
        MethodDefinition, enter_method_definition, leave_method_definition { is_static: Option<Token>, value:
            FunctionExpression, key: Key, computed: Option<Token>, is_async: Option<Token>, generator:
            Option<Token>, kind: Option<Token>, kind_kind: Option<MethodDefinitionKind> }
        PropertyDefinition, enter_property_definition, leave_property_definition { is_static: Option<Token>, value:
            Option<Value>, key: Key, computed: Option<Token> }
        StaticBlock, enter_static_block, leave_static_block { body: muskox::Items<Statement> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        FunctionExpression, enter_function_expression, leave_function_expression { is_async: Option<Token>,
            generator: Option<Token>, body: BlockStatement, params: muskox::Items<Pattern>, id: Option<Identifier> }
        ImportDeclaration, enter_import_declaration, leave_import_declaration { specifiers:
            muskox::Items<ImportClause>, source: Literal, attributes: muskox::Items<ImportAttribute> }
        ExportAllDeclaration, enter_export_all_declaration, leave_export_all_declaration { exported:
            Option<ExportName>, source: Literal, attributes: muskox::Items<ImportAttribute> }
        ExportNamedDeclaration, enter_export_named_declaration, leave_export_named_declaration { declaration:
            Option<Declaration>, specifiers: muskox::Items<ExportSpecifier>, source: Option<Literal>, attributes:
            muskox::Items<ImportAttribute> }
        ExportDefaultDeclaration, enter_export_default_declaration, leave_export_default_declaration { declaration:
            DefaultExport }
        ImportDefaultSpecifier, enter_import_default_specifier, leave_import_default_specifier { local: Identifier }
        ImportNamespaceSpecifier, enter_import_namespace_specifier, leave_import_namespace_specifier { local:
            Identifier }
        ImportSpecifier, enter_import_specifier, leave_import_specifier { imported: Option<ExportName>, local:
            Identifier }
        ImportAttribute, enter_import_attribute, leave_import_attribute { key: ExportName, value: Literal }
        ExportSpecifier, enter_export_specifier, leave_export_specifier { local: ExportName, exported:
            Option<ExportName> }
        ObjectPattern, enter_object_pattern, leave_object_pattern { properties: muskox::Items<PatternMember> }
        ArrayPattern, enter_array_pattern, leave_array_pattern { elements: muskox::Items<Pattern> }
        AssignmentPattern, enter_assignment_pattern, leave_assignment_pattern { left: Pattern, right: Value }
        RestElement, enter_rest_element, leave_rest_element { argument: Pattern }
        Property, enter_property, leave_property { key: Option<Value>, computed: Option<Token>, generator:
            Option<Token>, is_async: Option<Token>, kind: Option<Token>, kind_kind: Option<PropertyKind>, value:
            PropertyValue }
        ParenthesizedExpression, enter_parenthesized_expression, leave_parenthesized_expression { expression:
            Expression }
        SequenceExpression, enter_sequence_expression, leave_sequence_expression { expressions: muskox::Items<Value>
            }
        ConditionalExpression, enter_conditional_expression, leave_conditional_expression { test: Value, consequent:
            Value, alternate: Value }
        AssignmentExpression, enter_assignment_expression, leave_assignment_expression { left: Pattern, operator:
            Token, operator_kind: AssignmentExpressionOperator, right: Value }
        ArrowFunctionExpression, enter_arrow_function_expression, leave_arrow_function_expression { body: ArrowBody,
            is_async: Option<Token>, params: muskox::Items<Pattern> }
        YieldExpression, enter_yield_expression, leave_yield_expression { argument: Option<Value>, delegate:
            Option<Token> }
        LogicalExpression, enter_logical_expression, leave_logical_expression { left: Value, operator: Token,
            operator_kind: LogicalExpressionOperator, right: Value }
        BinaryExpression, enter_binary_expression, leave_binary_expression { left: Key, operator: Token,
            operator_kind: BinaryExpressionOperator, right: Operation }
        UnaryExpression, enter_unary_expression, leave_unary_expression { operator: Token, operator_kind:
            UnaryExpressionOperator, argument: Operation }
        AwaitExpression, enter_await_expression, leave_await_expression { argument: Operation }
        UpdateExpression, enter_update_expression, leave_update_expression { prefix: Option<Token>, prefix_kind:
            Option<UpdateExpressionPrefix>, argument: Pattern, postfix: Option<Token>, postfix_kind:
            Option<UpdateExpressionPostfix> }
        ThisExpression, enter_this_expression, leave_this_expression {}
        CallExpression, enter_call_expression, leave_call_expression { callee: Callee, arguments:
            muskox::Items<Argument>, optional: Option<Token> }
        NewExpression, enter_new_expression, leave_new_expression { callee: Primary, arguments:
            muskox::Items<Argument> }
        TaggedTemplateExpression, enter_tagged_template_expression, leave_tagged_template_expression { tag: Primary,
            quasi: TemplateLiteral }
        ImportExpression, enter_import_expression, leave_import_expression { source: Value, options: Option<Value> }
        MetaProperty, enter_meta_property, leave_meta_property { meta: Token, meta_kind: MetaPropertyMeta, property:
            Token, property_kind: MetaPropertyProperty }
        MemberExpression, enter_member_expression, leave_member_expression { object: Callee, property: Key,
            computed: Option<Token>, optional: Option<Token> }
        ChainExpression, enter_chain_expression, leave_chain_expression { expression: Link }
        TemplateLiteral, enter_template_literal, leave_template_literal { quasis: muskox::Items<Token>,
            quasis_kinds.next: Option<TemplateLiteralQuasis>, expressions: muskox::Items<Expression> }
        ArrayExpression, enter_array_expression, leave_array_expression { elements: muskox::Items<Argument> }
        ObjectExpression, enter_object_expression, leave_object_expression { properties: muskox::Items<ObjectMember>
            }
        ClassExpression, enter_class_expression, leave_class_expression { super_class: Option<Operation>, body:
            ClassBody, id: Option<Identifier> }
        SpreadElement, enter_spread_element, leave_spread_element { argument: Value }
        Super, enter_super, leave_super {}
        JSXElement, enter_jsx_element, leave_jsx_element { opening_element: JSXOpeningElement, children:
            muskox::Items<Child>, closing_element: Option<JSXClosingElement> }
        JSXOpeningElement, enter_jsx_opening_element, leave_jsx_opening_element { self_closing: Option<Token>, name:
            TagName, attributes: muskox::Items<Attribute> }
        JSXClosingElement, enter_jsx_closing_element, leave_jsx_closing_element { name: TagName }
        JSXFragment, enter_jsx_fragment, leave_jsx_fragment { opening_fragment: JSXOpeningFragment, children:
            muskox::Items<Child>, closing_fragment: JSXClosingFragment }
        JSXOpeningFragment, enter_jsx_opening_fragment, leave_jsx_opening_fragment {}
        JSXClosingFragment, enter_jsx_closing_fragment, leave_jsx_closing_fragment {}
        JSXText, enter_jsx_text, leave_jsx_text { value: Token }
        JSXExpressionContainer, enter_jsx_expression_container, leave_jsx_expression_container { expression:
            Option<Expression> }
        JSXSpreadChild, enter_jsx_spread_child, leave_jsx_spread_child { expression: Expression }
        JSXIdentifier, enter_jsx_identifier, leave_jsx_identifier { name: Token }
        JSXNamespacedName, enter_jsx_namespaced_name, leave_jsx_namespaced_name { namespace: JSXIdentifier, name:
            JSXIdentifier }
        JSXMemberExpression, enter_jsx_member_expression, leave_jsx_member_expression { object: TagName, property:
            JSXIdentifier }
        JSXAttribute, enter_jsx_attribute, leave_jsx_attribute { name: AttributeName, value: Option<AttributeValue>
            }
        JSXSpreadAttribute, enter_jsx_spread_attribute, leave_jsx_spread_attribute { argument: Value }
    }
    kinds! {
        IdentifierName: Name ClassKeyword ExtendsKeyword StaticKeyword AsyncKeyword GetKeyword LetKeyword OfKeyword
            SetKeyword BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword DebuggerKeyword
            DefaultKeyword DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword FalseKeyword FinallyKeyword
            ForKeyword FunctionKeyword IfKeyword ImportKeyword InKeyword InstanceofKeyword NewKeyword NullKeyword
            ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword ThrowKeyword TrueKeyword TryKeyword TypeofKeyword
            VarKeyword VoidKeyword WhileKeyword WithKeyword;
        VariableDeclarationKind: LetKeyword ConstKeyword VarKeyword;
        MethodDefinitionKind: GetKeyword SetKeyword;
        LiteralValue: Number String Regex TagString FalseKeyword NullKeyword TrueKeyword;
        PropertyKind: GetKeyword SetKeyword;
        AssignmentExpressionOperator: Equal PlusEqual MinusEqual StarEqual SlashEqual PercentEqual StarStarEqual
            LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual BarEqual CaretEqual
            AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual;
        LogicalExpressionOperator: AmpersandAmpersand BarBar QuestionQuestion;
        BinaryExpressionOperator: InKeyword InstanceofKeyword Star StarStar Slash Percent Plus Minus Less Greater
            LessEqual GreaterEqual EqualEqual BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess
            GreaterGreater GreaterGreaterGreater;
        UnaryExpressionOperator: DeleteKeyword TypeofKeyword VoidKeyword Plus Minus Bang Tilde;
        UpdateExpressionPrefix: PlusPlus MinusMinus;
        UpdateExpressionPostfix: PlusPlus MinusMinus;
        MetaPropertyMeta: ImportKeyword NewKeyword;
        MetaPropertyProperty: TargetKeyword MetaKeyword;
        TemplateLiteralQuasis: Template TemplateHead TemplateMiddle TemplateTail;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment HtmlComment HtmlClose Hashbang Name
            PrivateName Number String Template TemplateHead TemplateMiddle TemplateTail Regex Question
            ImpliedSemicolon TagWord TagString TagText Semicolon Comma ClassKeyword ExtendsKeyword StaticKeyword
            AsyncKeyword GetKeyword LetKeyword OfKeyword SetKeyword BreakKeyword CaseKeyword CatchKeyword
            ConstKeyword ContinueKeyword DebuggerKeyword DefaultKeyword DeleteKeyword DoKeyword ElseKeyword
            EnumKeyword ExportKeyword FalseKeyword FinallyKeyword ForKeyword FunctionKeyword IfKeyword ImportKeyword
            InKeyword InstanceofKeyword NewKeyword NullKeyword ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword
            ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword VoidKeyword WhileKeyword WithKeyword
            LeftBrace LeftBracket LeftParen RightParen RightBrace AwaitKeyword Colon Equal Star RightBracket
            FromKeyword AsKeyword DotDotDot EqualGreater YieldKeyword PlusEqual MinusEqual StarEqual SlashEqual
            PercentEqual StarStarEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual
            BarEqual CaretEqual AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual AmpersandAmpersand BarBar
            QuestionQuestion StarStar Slash Percent Plus Minus Less Greater LessEqual GreaterEqual EqualEqual
            BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess GreaterGreater
            GreaterGreaterGreater Bang Tilde PlusPlus MinusMinus Dot TargetKeyword MetaKeyword QuestionDot;
    }
}

mod lua {
    use muskox_languages::lua::*;

    starts! {
        parse, parser: Chunk;
        parse_chunk, parser_for_chunk: Chunk;
    }
    choices! {
        InnerStatement: Assignment LocalDeclaration CallStatement FunctionDeclaration LocalFunction If Do While
            Repeat NumericFor GenericFor Break Goto Label;
        Expression: Literal Vararg AnonymousFunction BinaryOperation UnaryOperation Identifier FieldAccess Index
            FunctionCall MethodCall Parenthesized StringLiteral TableConstructor;
        Variable: Identifier FieldAccess Index;
        Call: FunctionCall MethodCall;
        Field: PositionalField NamedField KeyedField;
        Statement: Assignment LocalDeclaration CallStatement FunctionDeclaration LocalFunction If Do While Repeat
            NumericFor GenericFor Break Goto Label Return;
        PrefixExpression: Identifier FieldAccess Index FunctionCall MethodCall Parenthesized;
    }
    nodes! {
        Chunk, enter_chunk, leave_chunk { shebang: Option<Token>, body: Block }
        Block, enter_block, leave_block { statements: muskox::Items<Statement> }
        Assignment, enter_assignment, leave_assignment { targets: muskox::Items<Variable>, values:
            muskox::Items<Expression> }
        LocalDeclaration, enter_local_declaration, leave_local_declaration { names: muskox::Items<LocalName>,
            values: muskox::Items<Expression> }
        CallStatement, enter_call_statement, leave_call_statement { call: Call }
        FunctionDeclaration, enter_function_declaration, leave_function_declaration { name: FunctionName,
            parameters: Parameters, body: Block }
        LocalFunction, enter_local_function, leave_local_function { name: Token, parameters: Parameters, body: Block
            }
        If, enter_if, leave_if { condition: Expression, body: Block, else_ifs: muskox::Items<ElseIf>, else_body:
            Option<Block> }
        Do, enter_do, leave_do { body: Block }
        While, enter_while, leave_while { condition: Expression, body: Block }
        Repeat, enter_repeat, leave_repeat { body: Block, condition: Expression }
        NumericFor, enter_numeric_for, leave_numeric_for { name: Token, start: Expression, limit: Expression, step:
            Option<Expression>, body: Block }
        GenericFor, enter_generic_for, leave_generic_for { names: muskox::Items<Token>, values:
            muskox::Items<Expression>, body: Block }
        Break, enter_break, leave_break {}
        Goto, enter_goto, leave_goto { label: Token }
        Label, enter_label, leave_label { name: Token }
        ElseIf, enter_else_if, leave_else_if { condition: Expression, body: Block }
        Return, enter_return, leave_return { values: muskox::Items<Expression> }
        LocalName, enter_local_name, leave_local_name { name: Token, attribute: Option<Token>, attribute_kind:
            Option<LocalNameAttribute> }
        FunctionName, enter_function_name, leave_function_name { path: muskox::Items<Token>, colon: Option<Token>,
            name: Token }
        Parameters, enter_parameters, leave_parameters { names: muskox::Items<Token>, vararg: Option<Token> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        Vararg, enter_vararg, leave_vararg {}
        AnonymousFunction, enter_anonymous_function, leave_anonymous_function { parameters: Parameters, body: Block
            }
        BinaryOperation, enter_binary_operation, leave_binary_operation { left: Expression, operator: Token,
            operator_kind: BinaryOperationOperator, right: Expression }
        UnaryOperation, enter_unary_operation, leave_unary_operation { operator: Token, operator_kind:
            UnaryOperationOperator, operand: Expression }
        Identifier, enter_identifier, leave_identifier { name: Token }
        FieldAccess, enter_field_access, leave_field_access { table: PrefixExpression, name: Token }
        Index, enter_index, leave_index { table: PrefixExpression, key: Expression }
        FunctionCall, enter_function_call, leave_function_call { function: PrefixExpression, arguments:
            muskox::Items<Expression> }
        MethodCall, enter_method_call, leave_method_call { object: PrefixExpression, name: Token, arguments:
            muskox::Items<Expression> }
        Parenthesized, enter_parenthesized, leave_parenthesized { expression: Expression }
        StringLiteral, enter_string_literal, leave_string_literal { value: Token, value_kind: StringLiteralValue }
        TableConstructor, enter_table_constructor, leave_table_constructor { fields: muskox::Items<Field> }
        PositionalField, enter_positional_field, leave_positional_field { value: Expression }
        NamedField, enter_named_field, leave_named_field { name: Token, value: Expression }
        KeyedField, enter_keyed_field, leave_keyed_field { key: Expression, value: Expression }
    }
    kinds! {
        LocalNameAttribute: ConstKeyword CloseKeyword;
        LiteralValue: Numeral NilKeyword TrueKeyword FalseKeyword;
        BinaryOperationOperator: Less Greater Caret Minus Tilde Star Slash SlashSlash Percent Plus DotDot LessLess
            GreaterGreater Ampersand Bar LessEqual GreaterEqual TildeEqual EqualEqual AndKeyword OrKeyword;
        UnaryOperationOperator: Minus NotKeyword Hash Tilde;
        StringLiteralValue: ShortString LongString;
        TokenKind: EndOfInput Error Skipped Space Comment Shebang Name Numeral ShortString LongString Semicolon
            Comma LocalKeyword LeftParen FunctionKeyword IfKeyword ThenKeyword ElseKeyword EndKeyword WhileKeyword
            RepeatKeyword UntilKeyword ForKeyword Equal InKeyword BreakKeyword GotoKeyword ColonColon DoKeyword
            ElseifKeyword ReturnKeyword Less ConstKeyword CloseKeyword Greater Dot Colon DotDotDot RightParen
            NilKeyword TrueKeyword FalseKeyword Caret Minus NotKeyword Hash Tilde Star Slash SlashSlash Percent Plus
            DotDot LessLess GreaterGreater Ampersand Bar LessEqual GreaterEqual TildeEqual EqualEqual AndKeyword
            OrKeyword LeftBracket RightBracket LeftBrace RightBrace;
    }
}

mod oberon00 {
    use muskox_languages::oberon00::*;

    starts! {
        parse, parser: Module;
        parse_module, parser_for_module: Module;
        parse_expr, parser_for_expr: Expr;
    }
    choices! {
        Statement: Assign Call Print If While;
        Expr: Variable Literal Unary Binary;
    }
    nodes! {
        Module, enter_module, leave_module { name: Token, constants: muskox::Items<Constant>, variables:
            muskox::Items<Variables>, body: muskox::Items<Statement>, end_name: Token }
        Constant, enter_constant, leave_constant { name: Token, value: Expr }
        Variables, enter_variables, leave_variables { names: muskox::Items<Token>, type_name: Token, type_name_kind:
            VariablesTypeName }
        Assign, enter_assign, leave_assign { target: Token, value: Expr }
        Call, enter_call, leave_call { procedure: Token, arguments: muskox::Items<Expr> }
        Print, enter_print, leave_print { value: Expr }
        If, enter_if, leave_if { test: Expr, then: muskox::Items<Statement>, otherwise: muskox::Items<Statement> }
        While, enter_while, leave_while { test: Expr, body: muskox::Items<Statement> }
        Variable, enter_variable, leave_variable { name: Token }
        Literal, enter_literal, leave_literal { token: Token, token_kind: LiteralToken }
        Unary, enter_unary, leave_unary { operator: Token, operator_kind: UnaryOperator, operand: Expr }
        Binary, enter_binary, leave_binary { left: Expr, operator: Token, operator_kind: BinaryOperator, right: Expr
            }
    }
    kinds! {
        VariablesTypeName: IntegerKeyword BooleanKeyword;
        LiteralToken: Number TrueKeyword FalseKeyword;
        UnaryOperator: Minus Tilde OddKeyword;
        BinaryOperator: Equal Minus Star Slash Ampersand Plus OrKeyword Less Greater LessEqual GreaterEqual Hash;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment Name Number ModuleKeyword Semicolon
            ConstKeyword VarKeyword BeginKeyword EndKeyword Dot Equal Comma Colon IntegerKeyword BooleanKeyword
            ColonEqual LeftParen RightParen Bang IfKeyword ThenKeyword ElseKeyword WhileKeyword DoKeyword
            TrueKeyword FalseKeyword Minus Tilde OddKeyword Star Slash Ampersand Plus OrKeyword Less Greater
            LessEqual GreaterEqual Hash;
    }
}

mod python {
    use muskox_languages::python::*;

    starts! {
        parse, parser: Module;
        parse_module, parser_for_module: Module;
    }
    choices! {
        Simple: ExprStatement Assign AugAssign AnnAssign Return Raise Assert Delete Global Nonlocal Import
            ImportFrom Pass Break Continue TypeAlias;
        Compound: If While For Try With Match FunctionDef ClassDef;
        Manager: WithItem Tuple IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute
            Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Parameter: NamedParameter StarParameter DoubleStarParameter SlashParameter;
        LambdaParameter: NamedParameter StarParameter DoubleStarParameter SlashParameter;
        TypeParam: TypeVar TypeVarTuple ParamSpec;
        Patterns: MatchSequence MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue;
        SequenceItem: MatchSequence MatchStar MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue;
        Pattern: MatchSequence MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue;
        Alternatives: MatchSequence MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue;
        ClosedPattern: MatchSequence MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue;
        PatternArgument: MatchSequence MatchAs MatchOr MatchCapture MatchMapping MatchClass MatchValue MatchKeyword;
        Value: Yield Tuple Starred IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings
            Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Values: Tuple Starred IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute
            Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Subject: Tuple NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute
            Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Item: Tuple Starred IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute
            Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Element: Tuple Starred NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings
            Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Named: Tuple NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute
            Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Test: Tuple IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute Subscript
            Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Condition: Tuple Compare UnaryOp BoolOp Await BinOp Variable Constant Strings Attribute Subscript Call Group
            List Set Dict ListComp SetComp DictComp GeneratorExp;
        Operand: Tuple UnaryOp Await BinOp Variable Constant Strings Attribute Subscript Call Group List Set Dict
            ListComp SetComp DictComp GeneratorExp;
        Primary: Tuple Variable Constant Strings Attribute Subscript Call Group List Set Dict ListComp SetComp
            DictComp GeneratorExp;
        Targets: Tuple Starred Variable Constant Strings Attribute Subscript Call Group List Set Dict ListComp
            SetComp DictComp GeneratorExp;
        Target: Tuple Starred Variable Constant Strings Attribute Subscript Call Group List Set Dict ListComp
            SetComp DictComp GeneratorExp;
        Entry: DoubleStarred Pair;
        Index: Tuple Starred NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings
            Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp Slice;
        Argument: Tuple Starred NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant Strings
            Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp DoubleStarred
            Keyword;
        Statement: ExprStatement Assign AugAssign AnnAssign Return Raise Assert Delete Global Nonlocal Import
            ImportFrom Pass Break Continue TypeAlias If While For Try With Match FunctionDef ClassDef;
        Managed: WithItem Tuple Starred NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant
            Strings Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
        Expr: Yield Tuple Starred NamedExpr IfExp Lambda Compare UnaryOp BoolOp Await BinOp Variable Constant
            Strings Attribute Subscript Call Group List Set Dict ListComp SetComp DictComp GeneratorExp;
    }
    nodes! {
        Module, enter_module, leave_module { statements: muskox::Items<Statement> }
        Block, enter_block, leave_block { statements: muskox::Items<Statement> }
        ExprStatement, enter_expr_statement, leave_expr_statement { value: Value }
        Assign, enter_assign, leave_assign { targets: muskox::Items<Value>, value: Value }
        AugAssign, enter_aug_assign, leave_aug_assign { target: Primary, operator: Token, operator_kind:
            AugAssignOperator, value: Value }
        AnnAssign, enter_ann_assign, leave_ann_assign { target: Primary, annotation: Test, value: Option<Value> }
        Return, enter_return, leave_return { value: Option<Values> }
        Raise, enter_raise, leave_raise { exception: Option<Test>, cause: Option<Test> }
        Assert, enter_assert, leave_assert { test: Test, message: Option<Test> }
        Delete, enter_delete, leave_delete { targets: muskox::Items<Primary> }
        Global, enter_global, leave_global { names: muskox::Items<Token> }
        Nonlocal, enter_nonlocal, leave_nonlocal { names: muskox::Items<Token> }
        Import, enter_import, leave_import { modules: muskox::Items<ModuleAlias> }
        ImportFrom, enter_import_from, leave_import_from { dots: muskox::Items<Token>, dots_kinds.next:
            Option<ImportFromDots>, module: Option<Path>, star: Option<Token>, names: muskox::Items<Alias> }
        Pass, enter_pass, leave_pass {}
        Break, enter_break, leave_break {}
        Continue, enter_continue, leave_continue {}
        TypeAlias, enter_type_alias, leave_type_alias { name: Token, value: Test, type_params:
            muskox::Items<TypeParam> }
        Path, enter_path, leave_path { names: muskox::Items<Token> }
        ModuleAlias, enter_module_alias, leave_module_alias { path: Path, alias: Option<Token> }
        Alias, enter_alias, leave_alias { name: Token, alias: Option<Token> }
        If, enter_if, leave_if { test: Named, body: Block, elifs: muskox::Items<Elif>, otherwise: Option<Block> }
        While, enter_while, leave_while { test: Named, body: Block, otherwise: Option<Block> }
        For, enter_for, leave_for { is_async: Option<Token>, target: Targets, iterable: Values, body: Block,
            otherwise: Option<Block> }
        Try, enter_try, leave_try { body: Block, handlers: muskox::Items<Handler>, otherwise: Option<Block>,
            finally: Option<Block> }
        With, enter_with, leave_with { is_async: Option<Token>, body: Block, items: muskox::Items<Managed> }
        Match, enter_match, leave_match { subject: Subject, cases: muskox::Items<MatchCase> }
        FunctionDef, enter_function_def, leave_function_def { decorators: muskox::Items<Decorator>, is_async:
            Option<Token>, name: Token, parameters: muskox::Items<Parameter>, returns: Option<Test>, body: Block,
            type_params: muskox::Items<TypeParam> }
        ClassDef, enter_class_def, leave_class_def { decorators: muskox::Items<Decorator>, name: Token, bases:
            muskox::Items<Argument>, body: Block, type_params: muskox::Items<TypeParam> }
        Elif, enter_elif, leave_elif { test: Named, body: Block }
        Handler, enter_handler, leave_handler { star: Option<Token>, class: Option<Test>, name: Option<Token>, body:
            Block }
        Decorator, enter_decorator, leave_decorator { value: Named }
        WithItem, enter_with_item, leave_with_item { value: Test, target: Target }
        NamedParameter, enter_named_parameter, leave_named_parameter { name: Token, annotation: Option<Test>,
            default: Option<Test> }
        StarParameter, enter_star_parameter, leave_star_parameter { name: Option<Token>, annotation: Option<Item> }
        DoubleStarParameter, enter_double_star_parameter, leave_double_star_parameter { name: Token, annotation:
            Option<Test> }
        SlashParameter, enter_slash_parameter, leave_slash_parameter {}
        TypeVar, enter_type_var, leave_type_var { name: Token, bound: Option<Test>, default: Option<Test> }
        TypeVarTuple, enter_type_var_tuple, leave_type_var_tuple { name: Token, default: Option<Item> }
        ParamSpec, enter_param_spec, leave_param_spec { name: Token, default: Option<Test> }
        MatchCase, enter_match_case, leave_match_case { pattern: Patterns, guard: Option<Named>, body: Block }
        MatchSequence, enter_match_sequence, leave_match_sequence { patterns: muskox::Items<SequenceItem> }
        MatchStar, enter_match_star, leave_match_star { name: Token }
        MatchAs, enter_match_as, leave_match_as { pattern: Alternatives, name: Token }
        MatchOr, enter_match_or, leave_match_or { patterns: muskox::Items<ClosedPattern> }
        MatchCapture, enter_match_capture, leave_match_capture { name: Token }
        MatchMapping, enter_match_mapping, leave_match_mapping { pairs: muskox::Items<MatchPair>, rest:
            Option<Token> }
        MatchClass, enter_match_class, leave_match_class { class: muskox::Items<Token>, class_kinds.next:
            Option<MatchClassClass>, arguments: muskox::Items<PatternArgument> }
        MatchValue, enter_match_value, leave_match_value { tokens: muskox::Items<Token>, tokens_kinds.next:
            Option<MatchValueTokens> }
        MatchPair, enter_match_pair, leave_match_pair { key: MatchValue, pattern: Pattern }
        MatchKeyword, enter_match_keyword, leave_match_keyword { name: Token, pattern: Pattern }
        Yield, enter_yield, leave_yield { value: Option<Values>, from: Option<Token> }
        Tuple, enter_tuple, leave_tuple { elements: muskox::Items<Element> }
        Starred, enter_starred, leave_starred { value: Test }
        NamedExpr, enter_named_expr, leave_named_expr { target: Token, value: Test }
        IfExp, enter_if_exp, leave_if_exp { body: Condition, test: Condition, otherwise: Test }
        Lambda, enter_lambda, leave_lambda { parameters: muskox::Items<LambdaParameter>, body: Test }
        Compare, enter_compare, leave_compare { left: Operand, comparisons: muskox::Items<Comparison> }
        UnaryOp, enter_unary_op, leave_unary_op { operator: Token, operator_kind: UnaryOpOperator, operand:
            Condition }
        BoolOp, enter_bool_op, leave_bool_op { left: Condition, operator: Token, operator_kind: BoolOpOperator,
            right: Condition }
        Comparison, enter_comparison, leave_comparison { operator: muskox::Items<Token>, operator_kinds.next:
            Option<ComparisonOperator>, right: Operand }
        Await, enter_await, leave_await { value: Primary }
        BinOp, enter_bin_op, leave_bin_op { left: Operand, operator: Token, operator_kind: BinOpOperator, right:
            Operand }
        Variable, enter_variable, leave_variable { name: Token }
        Constant, enter_constant, leave_constant { token: Token, token_kind: ConstantToken }
        Strings, enter_strings, leave_strings { parts: muskox::Items<Token> }
        Attribute, enter_attribute, leave_attribute { value: Primary, name: Token }
        Subscript, enter_subscript, leave_subscript { value: Primary, indexes: muskox::Items<Index> }
        Call, enter_call, leave_call { callee: Primary, arguments: muskox::Items<Argument> }
        Group, enter_group, leave_group { value: Expr }
        List, enter_list, leave_list { elements: muskox::Items<Element> }
        Set, enter_set, leave_set { elements: muskox::Items<Element> }
        Dict, enter_dict, leave_dict { entries: muskox::Items<Entry> }
        ListComp, enter_list_comp, leave_list_comp { element: Named, generators: muskox::Items<Comprehension> }
        SetComp, enter_set_comp, leave_set_comp { element: Named, generators: muskox::Items<Comprehension> }
        DictComp, enter_dict_comp, leave_dict_comp { element: Pair, generators: muskox::Items<Comprehension> }
        GeneratorExp, enter_generator_exp, leave_generator_exp { element: Named, generators:
            muskox::Items<Comprehension> }
        Comprehension, enter_comprehension, leave_comprehension { is_async: Option<Token>, target: Targets,
            iterable: Condition, tests: muskox::Items<Condition> }
        DoubleStarred, enter_double_starred, leave_double_starred { value: Test }
        Pair, enter_pair, leave_pair { key: Test, value: Test }
        Slice, enter_slice, leave_slice { lower: Option<Test>, upper: Option<Test>, step: Option<Test> }
        Keyword, enter_keyword, leave_keyword { name: Token, value: Test }
    }
    kinds! {
        AugAssignOperator: PlusAssign MinusAssign StarAssign PowerAssign SlashAssign FloorDivideAssign PercentAssign
            AtAssign AmpersandAssign BarAssign CaretAssign ShiftLeftAssign ShiftRightAssign;
        ImportFromDots: Dot Ellipsis;
        MatchClassClass: Name Dot;
        MatchValueTokens: Name Number String FalseKeyword NoneKeyword TrueKeyword Plus Minus Dot;
        UnaryOpOperator: NotKeyword Plus Minus Tilde;
        BoolOpOperator: AndKeyword OrKeyword;
        ComparisonOperator: InKeyword IsKeyword NotKeyword Less Greater LessEqual GreaterEqual Equal NotEqual;
        BinOpOperator: Plus Minus Star Power Slash FloorDivide Percent At ShiftLeft ShiftRight Ampersand Bar Caret;
        ConstantToken: Number FalseKeyword NoneKeyword TrueKeyword Ellipsis;
        TokenKind: EndOfInput Error Skipped Space LineBreak Join Comment Name Number String FalseKeyword NoneKeyword
            TrueKeyword AndKeyword AsKeyword AssertKeyword AsyncKeyword AwaitKeyword BreakKeyword ClassKeyword
            ContinueKeyword DefKeyword DelKeyword ElifKeyword ElseKeyword ExceptKeyword FinallyKeyword ForKeyword
            FromKeyword GlobalKeyword IfKeyword ImportKeyword InKeyword IsKeyword LambdaKeyword NonlocalKeyword
            NotKeyword OrKeyword PassKeyword RaiseKeyword ReturnKeyword TryKeyword WhileKeyword WithKeyword
            YieldKeyword LeftParen RightParen LeftBracket RightBracket LeftBrace RightBrace Plus Minus Star Power
            Slash FloorDivide Percent At ShiftLeft ShiftRight Ampersand Bar Caret Tilde Walrus Less Greater
            LessEqual GreaterEqual Equal NotEqual Comma Colon Dot Ellipsis Semicolon Becomes Arrow PlusAssign
            MinusAssign StarAssign PowerAssign SlashAssign FloorDivideAssign PercentAssign AtAssign AmpersandAssign
            BarAssign CaretAssign ShiftLeftAssign ShiftRightAssign Newline Indent Dedent TypeKeyword MatchKeyword
            CaseKeyword;
        Mode: Default Joined Unclosed Text Line Double Single LongDouble LongSingle OuterDouble OuterSingle
            OuterLongDouble OuterLongSingle Code Field FormatSpec;
    }
}

mod rust {
    use muskox_languages::rust::*;

    starts! {
        parse, parser: SourceFile;
        parse_source_file, parser_for_source_file: SourceFile;
    }
    choices! {
        GenericArg: LifetimeArg AssocTypeArg ConstArg ImplTraitType DynTraitType RefType PtrType ParenType TupleType
            SliceType ArrayType ForType NeverType InferType MacroType PathType FnPtrType;
        Item: MacroCall Fn Struct Union Enum Trait TraitAlias Impl TypeAlias Const Static Module Use ExternCrate
            ExternBlock MacroRules MacroDef;
        LocalItem: Fn Struct Union Enum Trait TraitAlias Impl TypeAlias Const Static Module Use ExternCrate
            ExternBlock MacroRules MacroDef;
        FieldList: RecordFieldList TupleFieldList;
        AssocItem: MacroCall Fn TypeAlias Const;
        ExternItem: MacroCall Fn TypeAlias Static;
        GenericParam: LifetimeParam TypeParam ConstParam;
        Type: ImplTraitType DynTraitType RefType PtrType ParenType TupleType SliceType ArrayType ForType NeverType
            InferType MacroType PathType FnPtrType;
        Pat: IdentPat WildcardPat OrPat PathPat TupleStructPat RecordPat TuplePat ParenPat SlicePat RefPat RangePat
            BoxPat MacroPat LiteralPat ConstBlockPat RestPat;
        Stmt: Fn Struct Union Enum Trait TraitAlias Impl TypeAlias Const Static Module Use ExternCrate ExternBlock
            MacroRules MacroDef LetStmt ExprStmt;
        Expr: BlockExpr AttrExpr MacroExpr MethodCallExpr FieldExpr AwaitExpr TryExpr CallExpr IndexExpr PrefixExpr
            RefExpr CastExpr BinExpr LetExpr RangeExpr ClosureExpr ReturnExpr BreakExpr YieldExpr YeetExpr
            BecomeExpr IfExpr LoopExpr WhileExpr ForExpr MatchExpr PathExpr ParenExpr TupleExpr ArrayExpr
            ContinueExpr UnderscoreExpr BuiltinExpr RecordExpr Literal;
        BlockLikeExpr: BlockExpr IfExpr LoopExpr WhileExpr ForExpr MatchExpr;
        ElseBranch: BlockExpr IfExpr;
    }
    nodes! {
        SourceFile, enter_source_file, leave_source_file { shebang: Option<Token>, items: muskox::Items<Item>,
            attrs: muskox::Items<Attr>, docs: muskox::Items<Token> }
        Attr, enter_attr, leave_attr { is_inner: Option<Token>, is_unsafe: Option<Token>, path: Path, token_tree:
            Option<TokenTree>, expr: Option<Expr> }
        TokenTree, enter_token_tree, leave_token_tree { trees: muskox::Items<TokenTree> }
        MacroCall, enter_macro_call, leave_macro_call { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            path: Path, token_tree: TokenTree }
        Path, enter_path, leave_path { name: Token, name_kind: PathName, qualifier: Option<Path>, anchor:
            Option<TypeAnchor>, generic_arg_list: Option<GenericArgList>, parenthesized_arg_list:
            Option<ParenthesizedArgList>, ret_type: Option<RetType> }
        TypeAnchor, enter_type_anchor, leave_type_anchor { ty: Type, trait_path: Option<Path> }
        GenericArgList, enter_generic_arg_list, leave_generic_arg_list { generic_args: muskox::Items<GenericArg> }
        ParenthesizedArgList, enter_parenthesized_arg_list, leave_parenthesized_arg_list { type_args:
            muskox::Items<Type> }
        LifetimeArg, enter_lifetime_arg, leave_lifetime_arg { lifetime: Token }
        AssocTypeArg, enter_assoc_type_arg, leave_assoc_type_arg { name: Token, generic_arg_list:
            Option<GenericArgList>, ty: Option<Type>, const_arg: Option<ConstArg>, bounds: muskox::Items<TypeBound>
            }
        ConstArg, enter_const_arg, leave_const_arg { minus: Option<Token>, expr: Expr }
        Visibility, enter_visibility, leave_visibility { scope: Option<Token>, scope_kind: Option<VisibilityScope>,
            path: Option<Path> }
        Fn, enter_fn, leave_fn { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, qualifiers: Option<FnQualifiers>, name: Token, param_list: ParamList, ret_type:
            Option<RetType>, body: Option<BlockExpr>, generic_param_list: Option<GenericParamList>, where_clause:
            Option<WhereClause> }
        FnQualifiers, enter_fn_qualifiers, leave_fn_qualifiers { is_default: Option<Token>, abi: Option<Abi>,
            is_const: Option<Token>, is_async: Option<Token>, is_unsafe: Option<Token>, is_safe: Option<Token> }
        Abi, enter_abi, leave_abi { string: Option<Token> }
        ParamList, enter_param_list, leave_param_list { self_param: Option<SelfParam>, params: muskox::Items<Param>
            }
        SelfParam, enter_self_param, leave_self_param { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            is_mut: Option<Token>, is_ref: Option<Token>, lifetime: Option<Token>, name: Token, ty: Option<Type> }
        Param, enter_param, leave_param { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, pat: Option<Pat>,
            is_variadic: Option<Token>, ty: Option<Type> }
        RetType, enter_ret_type, leave_ret_type { ty: Type }
        Struct, enter_struct, leave_struct { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, name: Token, field_list: Option<FieldList>, generic_param_list:
            Option<GenericParamList>, where_clause: Option<WhereClause> }
        Union, enter_union, leave_union { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, name: Token, field_list: RecordFieldList, generic_param_list:
            Option<GenericParamList>, where_clause: Option<WhereClause> }
        Enum, enter_enum, leave_enum { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, name: Token, variants: muskox::Items<Variant>, generic_param_list:
            Option<GenericParamList>, where_clause: Option<WhereClause> }
        Variant, enter_variant, leave_variant { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, name: Token, field_list: Option<FieldList>, expr: Option<Expr> }
        RecordFieldList, enter_record_field_list, leave_record_field_list { fields: muskox::Items<RecordField> }
        TupleFieldList, enter_tuple_field_list, leave_tuple_field_list { fields: muskox::Items<TupleField> }
        RecordField, enter_record_field, leave_record_field { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, visibility: Option<Visibility>, ty: Type, name: Token, default_value: Option<Expr>
            }
        TupleField, enter_tuple_field, leave_tuple_field { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            visibility: Option<Visibility>, ty: Type }
        Trait, enter_trait, leave_trait { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, docs_kinds.next:
            Option<TraitDocs>, visibility: Option<Visibility>, is_const: Option<Token>, is_unsafe: Option<Token>,
            is_auto: Option<Token>, name: Token, items: muskox::Items<AssocItem>, generic_param_list:
            Option<GenericParamList>, where_clause: Option<WhereClause>, bounds: muskox::Items<TypeBound> }
        TraitAlias, enter_trait_alias, leave_trait_alias { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            visibility: Option<Visibility>, is_const: Option<Token>, name: Token, generic_param_list:
            Option<GenericParamList>, where_clause: Option<WhereClause>, bounds: muskox::Items<TypeBound> }
        Impl, enter_impl, leave_impl { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, docs_kinds.next:
            Option<ImplDocs>, is_const: Option<Token>, is_unsafe: Option<Token>, is_default: Option<Token>,
            generic_param_list: Option<GenericParamList>, is_const_trait: Option<Token>, is_negative: Option<Token>,
            trait_ty: Option<PathType>, self_ty: Type, items: muskox::Items<AssocItem>, where_clause:
            Option<WhereClause> }
        TypeAlias, enter_type_alias, leave_type_alias { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            visibility: Option<Visibility>, is_default: Option<Token>, name: Token, ty: Option<Type>,
            generic_param_list: Option<GenericParamList>, where_clause: Option<WhereClause>, bounds:
            muskox::Items<TypeBound> }
        Const, enter_const, leave_const { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, ty: Type, is_default: Option<Token>, name: Token, name_kind: ConstName, body:
            Option<Expr>, generic_param_list: Option<GenericParamList>, where_clause: Option<WhereClause> }
        Static, enter_static, leave_static { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, is_unsafe: Option<Token>, is_safe: Option<Token>, is_mut: Option<Token>, ty: Type,
            name: Token, body: Option<Expr> }
        Module, enter_module, leave_module { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            docs_kinds.next: Option<ModuleDocs>, visibility: Option<Visibility>, is_unsafe: Option<Token>, name:
            Token, name_kind: ModuleName, semicolon: Option<Token>, items: muskox::Items<Item> }
        Use, enter_use, leave_use { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, visibility:
            Option<Visibility>, use_tree: UseTree }
        UseTree, enter_use_tree, leave_use_tree { path: Option<Path>, star: Option<Token>, use_tree_list:
            Option<UseTreeList>, rename: Option<Token>, rename_kind: Option<UseTreeRename> }
        UseTreeList, enter_use_tree_list, leave_use_tree_list { use_trees: muskox::Items<UseTree> }
        ExternCrate, enter_extern_crate, leave_extern_crate { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, visibility: Option<Visibility>, rename: Option<Token>, rename_kind:
            Option<ExternCrateRename>, name: Token, name_kind: ExternCrateName }
        ExternBlock, enter_extern_block, leave_extern_block { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, docs_kinds.next: Option<ExternBlockDocs>, is_unsafe: Option<Token>, abi: Abi,
            items: muskox::Items<ExternItem> }
        MacroRules, enter_macro_rules, leave_macro_rules { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            name: Token, name_kind: MacroRulesName, token_tree: TokenTree }
        MacroDef, enter_macro_def, leave_macro_def { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            visibility: Option<Visibility>, name: Token, args: Option<TokenTree>, body: TokenTree }
        GenericParamList, enter_generic_param_list, leave_generic_param_list { generic_params:
            muskox::Items<GenericParam> }
        LifetimeParam, enter_lifetime_param, leave_lifetime_param { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, lifetime: Token, bounds: muskox::Items<TypeBound> }
        TypeParam, enter_type_param, leave_type_param { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            name: Token, default_type: Option<Type>, bounds: muskox::Items<TypeBound> }
        ConstParam, enter_const_param, leave_const_param { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            ty: Type, name: Token, default_value: Option<ConstArg> }
        WhereClause, enter_where_clause, leave_where_clause { predicates: muskox::Items<WherePred> }
        WherePred, enter_where_pred, leave_where_pred { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            lifetime: Option<Token>, for_binder: Option<ForBinder>, ty: Option<Type>, bounds:
            muskox::Items<TypeBound> }
        ForBinder, enter_for_binder, leave_for_binder { generic_param_list: GenericParamList }
        TypeBound, enter_type_bound, leave_type_bound { is_const: Option<Token>, is_async: Option<Token>, lifetime:
            Option<Token>, is_use: Option<Token>, captures: muskox::Items<Token>, captures_kinds.next:
            Option<TypeBoundCaptures>, for_binder: Option<ForBinder>, is_maybe: Option<Token>, path: Option<Path>,
            is_maybe_const: Option<Token>, is_maybe_const_kind: Option<TypeBoundIsMaybeConst>, bracketed:
            Option<Type> }
        ImplTraitType, enter_impl_trait_type, leave_impl_trait_type { bounds: muskox::Items<TypeBound> }
        DynTraitType, enter_dyn_trait_type, leave_dyn_trait_type { is_star: Option<Token>, bounds:
            muskox::Items<TypeBound> }
        RefType, enter_ref_type, leave_ref_type { is_mut: Option<Token>, lifetime: Option<Token>, ty: Type }
        PtrType, enter_ptr_type, leave_ptr_type { is_const: Option<Token>, is_mut: Option<Token>, ty: Type }
        ParenType, enter_paren_type, leave_paren_type { ty: Type }
        TupleType, enter_tuple_type, leave_tuple_type { fields: muskox::Items<Type> }
        SliceType, enter_slice_type, leave_slice_type { ty: Type }
        ArrayType, enter_array_type, leave_array_type { ty: Type, len: Expr }
        ForType, enter_for_type, leave_for_type { for_binder: ForBinder, ty: Type }
        NeverType, enter_never_type, leave_never_type {}
        InferType, enter_infer_type, leave_infer_type {}
        MacroType, enter_macro_type, leave_macro_type { macro_call: MacroCall }
        PathType, enter_path_type, leave_path_type { path: Path }
        FnPtrType, enter_fn_ptr_type, leave_fn_ptr_type { is_unsafe: Option<Token>, abi: Option<Abi>, param_list:
            ParamList, ret_type: Option<RetType> }
        IdentPat, enter_ident_pat, leave_ident_pat { is_mut: Option<Token>, name: Token, pat: Option<Pat>, is_ref:
            Option<Token> }
        WildcardPat, enter_wildcard_pat, leave_wildcard_pat {}
        OrPat, enter_or_pat, leave_or_pat { pats: muskox::Items<Pat> }
        PathPat, enter_path_pat, leave_path_pat { path: Path }
        TupleStructPat, enter_tuple_struct_pat, leave_tuple_struct_pat { path: Path, fields: muskox::Items<Pat> }
        RecordPat, enter_record_pat, leave_record_pat { path: Path, fields: muskox::Items<RecordPatField>, rest_pat:
            Option<RestPat> }
        TuplePat, enter_tuple_pat, leave_tuple_pat { fields: muskox::Items<Pat> }
        ParenPat, enter_paren_pat, leave_paren_pat { pat: Pat }
        SlicePat, enter_slice_pat, leave_slice_pat { pats: muskox::Items<Pat> }
        RefPat, enter_ref_pat, leave_ref_pat { is_mut: Option<Token>, pat: Pat }
        RangePat, enter_range_pat, leave_range_pat { start: Option<Pat>, op: Token, op_kind: RangePatOp, end:
            Option<Pat> }
        BoxPat, enter_box_pat, leave_box_pat { pat: Pat }
        MacroPat, enter_macro_pat, leave_macro_pat { macro_call: MacroCall }
        LiteralPat, enter_literal_pat, leave_literal_pat { minus: Option<Token>, literal: Literal }
        ConstBlockPat, enter_const_block_pat, leave_const_block_pat { block: BlockExpr }
        RestPat, enter_rest_pat, leave_rest_pat { attrs: muskox::Items<Attr>, docs: muskox::Items<Token> }
        RecordPatField, enter_record_pat_field, leave_record_pat_field { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, name: Option<Token>, name_kind: Option<RecordPatFieldName>, pat: Pat }
        BlockExpr, enter_block_expr, leave_block_expr { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            is_const: Option<Token>, is_async: Option<Token>, is_unsafe: Option<Token>, statements:
            muskox::Items<Stmt>, tail_expr: Option<Expr>, is_try: Option<Token>, label: Option<Token>, is_move:
            Option<Token> }
        LetStmt, enter_let_stmt, leave_let_stmt { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, ty:
            Option<Type>, pat: Pat, initializer: Option<Expr>, let_else: Option<BlockExpr> }
        ExprStmt, enter_expr_stmt, leave_expr_stmt { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, expr:
            Expr, semicolon: Option<Token> }
        AttrExpr, enter_attr_expr, leave_attr_expr { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, expr:
            Expr }
        MacroExpr, enter_macro_expr, leave_macro_expr { macro_call: MacroCall }
        MethodCallExpr, enter_method_call_expr, leave_method_call_expr { generic_arg_list: Option<GenericArgList>,
            receiver: Expr, name: Token, arg_list: ArgList }
        FieldExpr, enter_field_expr, leave_field_expr { expr: Expr, name: Token, name_kind: FieldExprName }
        AwaitExpr, enter_await_expr, leave_await_expr { expr: Expr }
        TryExpr, enter_try_expr, leave_try_expr { expr: Expr }
        CallExpr, enter_call_expr, leave_call_expr { expr: Expr, arg_list: ArgList }
        IndexExpr, enter_index_expr, leave_index_expr { base: Expr, index: Expr }
        PrefixExpr, enter_prefix_expr, leave_prefix_expr { op: Token, op_kind: PrefixExprOp, expr: Expr }
        RefExpr, enter_ref_expr, leave_ref_expr { is_const: Option<Token>, is_mut: Option<Token>, is_raw:
            Option<Token>, expr: Expr }
        CastExpr, enter_cast_expr, leave_cast_expr { expr: Expr, ty: Type }
        BinExpr, enter_bin_expr, leave_bin_expr { lhs: Expr, op: Token, op_kind: BinExprOp, rhs: Expr }
        LetExpr, enter_let_expr, leave_let_expr { pat: Pat, expr: Expr }
        RangeExpr, enter_range_expr, leave_range_expr { start: Option<Expr>, op: Token, op_kind: RangeExprOp, end:
            Option<Expr> }
        ClosureExpr, enter_closure_expr, leave_closure_expr { body: Expr, qualifiers: Option<ClosureQualifiers>,
            param_list: ParamList, ret_type: Option<RetType> }
        ReturnExpr, enter_return_expr, leave_return_expr { expr: Option<Expr> }
        BreakExpr, enter_break_expr, leave_break_expr { lifetime: Option<Token>, expr: Option<Expr> }
        YieldExpr, enter_yield_expr, leave_yield_expr { expr: Option<Expr> }
        YeetExpr, enter_yeet_expr, leave_yeet_expr { expr: Option<Expr> }
        BecomeExpr, enter_become_expr, leave_become_expr { expr: Expr }
        IfExpr, enter_if_expr, leave_if_expr { condition: Expr, then_branch: BlockExpr, else_branch:
            Option<ElseBranch> }
        LoopExpr, enter_loop_expr, leave_loop_expr { label: Option<Token>, body: BlockExpr }
        WhileExpr, enter_while_expr, leave_while_expr { label: Option<Token>, condition: Expr, body: BlockExpr }
        ForExpr, enter_for_expr, leave_for_expr { label: Option<Token>, pat: Pat, iterable: Expr, body: BlockExpr }
        MatchExpr, enter_match_expr, leave_match_expr { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>,
            expr: Expr, arms: muskox::Items<MatchArm> }
        MatchArm, enter_match_arm, leave_match_arm { attrs: muskox::Items<Attr>, docs: muskox::Items<Token>, expr:
            Expr, pat: Pat, guard: Option<Expr> }
        ClosureQualifiers, enter_closure_qualifiers, leave_closure_qualifiers { is_const: Option<Token>, is_async:
            Option<Token>, for_binder: Option<ForBinder>, is_static: Option<Token>, is_move: Option<Token> }
        PathExpr, enter_path_expr, leave_path_expr { path: Path }
        ParenExpr, enter_paren_expr, leave_paren_expr { expr: Expr }
        TupleExpr, enter_tuple_expr, leave_tuple_expr { fields: muskox::Items<Expr> }
        ArrayExpr, enter_array_expr, leave_array_expr { exprs: muskox::Items<Expr>, len: Option<Expr> }
        ContinueExpr, enter_continue_expr, leave_continue_expr { lifetime: Option<Token> }
        UnderscoreExpr, enter_underscore_expr, leave_underscore_expr {}
        BuiltinExpr, enter_builtin_expr, leave_builtin_expr { name: Token, token_tree: TokenTree }
        RecordExpr, enter_record_expr, leave_record_expr { path: Path, fields: muskox::Items<RecordExprField>, dots:
            Option<Token>, spread: Option<Expr> }
        Literal, enter_literal, leave_literal { token: Token, token_kind: LiteralToken }
        ArgList, enter_arg_list, leave_arg_list { args: muskox::Items<Expr> }
        RecordExprField, enter_record_expr_field, leave_record_expr_field { attrs: muskox::Items<Attr>, docs:
            muskox::Items<Token>, name: Token, name_kind: RecordExprFieldName, expr: Option<Expr> }
    }
    kinds! {
        PathName: Ident SelfKeyword SelfKeyword_ SuperKeyword CrateKeyword TryKeyword;
        VisibilityScope: SelfKeyword SuperKeyword CrateKeyword;
        TraitDocs: DocComment InnerDocComment;
        ImplDocs: DocComment InnerDocComment;
        ConstName: Ident Underscore;
        ModuleDocs: DocComment InnerDocComment;
        ModuleName: Ident TryKeyword;
        UseTreeRename: Ident Underscore;
        ExternCrateRename: Ident Underscore;
        ExternCrateName: Ident SelfKeyword;
        ExternBlockDocs: DocComment InnerDocComment;
        MacroRulesName: Ident TryKeyword;
        TypeBoundCaptures: Ident Lifetime SelfKeyword_;
        TypeBoundIsMaybeConst: LeftBracket Tilde;
        RangePatOp: DotDotDot DotDot DotDotEqual;
        RecordPatFieldName: Ident IntNumber;
        FieldExprName: Ident IntNumber;
        PrefixExprOp: Bang Minus Star;
        BinExprOp: Equal Less LessLess Greater Minus Ampersand Star Plus Bar Slash Percent GreaterGreater Caret
            EqualEqual BangEqual LessEqual GreaterEqual AmpersandAmpersand BarBar PlusEqual MinusEqual StarEqual
            SlashEqual PercentEqual AmpersandEqual BarEqual CaretEqual LessLessEqual GreaterGreaterEqual;
        RangeExprOp: DotDot DotDotEqual;
        LiteralToken: FloatNumber IntNumber Char Byte String ByteString CString TrueKeyword FalseKeyword;
        RecordExprFieldName: Ident IntNumber;
        TokenKind: EndOfInput Error Skipped Space DocComment InnerDocComment Comment Shebang Ident Lifetime
            FloatNumber IntNumber Dot Char Byte String ByteString CString Turbofish FirstAmpersand FirstBar Dollar
            AbstractKeyword FinalKeyword OverrideKeyword PrivKeyword TypeofKeyword UnsizedKeyword VirtualKeyword
            Comma Hash Bang LeftBracket UnsafeKeyword LeftParen RightParen RightBracket Equal LeftBrace RightBrace
            Semicolon SelfKeyword SelfKeyword_ SuperKeyword CrateKeyword TryKeyword ColonColon Less LessLess
            AsKeyword Greater Colon Minus PubKeyword InKeyword FnKeyword DefaultKeyword ConstKeyword AsyncKeyword
            SafeKeyword MutKeyword Ampersand ExternKeyword DotDotDot MinusGreater StructKeyword UnionKeyword
            EnumKeyword AutoKeyword TraitKeyword ImplKeyword ForKeyword TypeKeyword Underscore StaticKeyword
            ModKeyword UseKeyword Star MacroRulesKeyword MacroKeyword WhereKeyword Plus Question Tilde DynKeyword
            Bar At DotDot DotDotEqual BoxKeyword RefKeyword LetKeyword ElseKeyword AwaitKeyword RawKeyword Slash
            Percent GreaterGreater Caret EqualEqual BangEqual LessEqual GreaterEqual AmpersandAmpersand BarBar
            ReturnKeyword BreakKeyword YieldKeyword DoKeyword YeetKeyword BecomeKeyword PlusEqual MinusEqual
            StarEqual SlashEqual PercentEqual AmpersandEqual BarEqual CaretEqual LessLessEqual GreaterGreaterEqual
            EqualGreater BuiltinKeyword IfKeyword LoopKeyword WhileKeyword MatchKeyword MoveKeyword ContinueKeyword
            TrueKeyword FalseKeyword;
        Mode: Default Nesting Comment DocComment InnerDocComment Index;
    }
}

mod toml {
    use muskox_languages::toml::*;

    starts! {
        parse, parser: Document;
        parse_document, parser_for_document: Document;
    }
    choices! {
        Section: Table ArrayTable;
        Value: String Integer Float Boolean DateTime Array InlineTable;
    }
    nodes! {
        Document, enter_document, leave_document { sections: muskox::Items<Section>, pairs: muskox::Items<KeyValue>
            }
        Table, enter_table, leave_table { pairs: muskox::Items<KeyValue>, key: Key }
        ArrayTable, enter_array_table, leave_array_table { pairs: muskox::Items<KeyValue>, key: Key }
        KeyValue, enter_key_value, leave_key_value { key: Key, value: Value }
        Key, enter_key, leave_key { parts: muskox::Items<Token>, parts_kinds.next: Option<KeyParts> }
        String, enter_string, leave_string { token: Token, token_kind: StringToken }
        Integer, enter_integer, leave_integer { token: Token }
        Float, enter_float, leave_float { token: Token }
        Boolean, enter_boolean, leave_boolean { token: Token }
        DateTime, enter_date_time, leave_date_time { token: Token, token_kind: DateTimeToken }
        Array, enter_array, leave_array { values: muskox::Items<Value> }
        InlineTable, enter_inline_table, leave_inline_table { pairs: muskox::Items<KeyValue> }
    }
    kinds! {
        KeyParts: BasicString LiteralString ValueLikeKey BareKey;
        StringToken: BasicString LiteralString MultilineBasicString MultilineLiteralString;
        DateTimeToken: OffsetDateTime LocalDateTime LocalDate LocalTime;
        TokenKind: EndOfInput Error Skipped Space Comment Newline BasicString LiteralString MultilineBasicString
            MultilineLiteralString ValueLikeKey IntegerLiteral FloatLiteral OffsetDateTime LocalDateTime LocalDate
            LocalTime BooleanLiteral BareKey LeftBracket RightBracket Equal Dot LeftBrace RightBrace Comma;
    }
}

mod tsx {
    use muskox_languages::tsx::*;

    starts! {
        parse, parser: Program;
        parse_program, parser_for_program: Program;
    }
    choices! {
        Substatement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement
            WhileStatement DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement
            ContinueStatement ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement
            DebuggerStatement BlockStatement;
        Declaration: VariableDeclaration FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration
            TSEnumDeclaration TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration;
        Parameter: FormalParameter TSParameterProperty;
        ClassMember: AccessorProperty TSIndexSignature MethodDefinition PropertyDefinition StaticBlock;
        ModuleDeclaration: ImportDeclaration ExportAllDeclaration ExportNamedDeclaration ExportDefaultDeclaration
            TSExportAssignment TSNamespaceExportDeclaration TSImportEqualsDeclaration;
        ExportName: Identifier Literal;
        DefaultDeclaration: FunctionDeclaration TSDeclareFunction ClassDeclaration TSInterfaceDeclaration;
        Expression: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression TSInstantiationExpression JSXElement JSXFragment;
        Value: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression
            CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            TSInstantiationExpression JSXElement JSXFragment;
        Operation: Identifier Literal FunctionExpression ParenthesizedExpression BinaryExpression TSAsExpression
            TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            TSInstantiationExpression JSXElement JSXFragment;
        Primary: Identifier Literal FunctionExpression ParenthesizedExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression JSXElement
            JSXFragment;
        Link: CallExpression TaggedTemplateExpression MemberExpression TSNonNullExpression;
        Type: TSConditionalType TSFunctionType TSConstructorType TSUnionType TSIntersectionType TSTypeOperator
            TSInferType TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral
            TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword
            TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword
            TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType
            TSImportType;
        ExtendsType: TSFunctionType TSConstructorType TSUnionType TSIntersectionType TSTypeOperator TSInferType
            TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType
            TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword
            TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword
            TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        UnionMember: TSIntersectionType TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType
            TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType
            TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword
            TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword
            TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        PrimaryType: TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral
            TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword
            TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword
            TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType
            TSImportType;
        QueriedPath: ThisExpression TSQualifiedName;
        TypeName: Identifier TSQualifiedName;
        TypeValue: Literal UnaryExpression TemplateLiteral;
        TupleElement: TSConditionalType TSFunctionType TSConstructorType TSUnionType TSIntersectionType
            TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType
            TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword
            TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword
            TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword
            TSThisType TSImportType TSOptionalType TSRestType TSNamedTupleMember;
        TypeMember: TSIndexSignature TSPropertySignature TSMethodSignature TSCallSignatureDeclaration
            TSConstructSignatureDeclaration;
        HeritageName: Identifier MemberExpression;
        ModuleReference: Identifier TSQualifiedName TSExternalModuleReference;
        Child: JSXElement JSXFragment JSXText JSXExpressionContainer JSXSpreadChild;
        TagName: JSXIdentifier JSXNamespacedName JSXMemberExpression;
        Attribute: JSXAttribute JSXSpreadAttribute;
        AttributeName: JSXIdentifier JSXNamespacedName;
        AttributeValue: Literal JSXElement JSXFragment JSXExpressionContainer;
        Item: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration ImportDeclaration ExportAllDeclaration ExportNamedDeclaration
            ExportDefaultDeclaration TSExportAssignment TSNamespaceExportDeclaration TSInterfaceDeclaration
            TSImportEqualsDeclaration;
        Statement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration;
        ForInit: Identifier VariableDeclaration Literal FunctionExpression ParenthesizedExpression
            SequenceExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression
            LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression
            UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression
            MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression TSInstantiationExpression JSXElement JSXFragment;
        ForLeft: Identifier VariableDeclaration ObjectPattern ArrayPattern AssignmentPattern RestElement
            ParenthesizedExpression TSAsExpression MemberExpression TSNonNullExpression;
        AnyParameter: RestElement FormalParameter TSParameterProperty;
        ReturnType: TSConditionalType TSFunctionType TSConstructorType TSTypePredicate TSUnionType
            TSIntersectionType TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType
            TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType
            TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword
            TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword
            TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        Pattern: Identifier ObjectPattern ArrayPattern AssignmentPattern RestElement ParenthesizedExpression
            TSAsExpression MemberExpression TSNonNullExpression;
        ModuleName: Identifier Literal TSQualifiedName;
        Key: Identifier PrivateIdentifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression TSInstantiationExpression JSXElement JSXFragment;
        MethodValue: FunctionExpression TSEmptyBodyFunctionExpression;
        ImportClause: ImportDefaultSpecifier ImportNamespaceSpecifier ImportSpecifier;
        Exported: VariableDeclaration FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration TSImportEqualsDeclaration;
        DefaultExport: Identifier FunctionDeclaration TSDeclareFunction ClassDeclaration Literal FunctionExpression
            ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression
            AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression
            ImportExpression MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression TSInstantiationExpression TSInterfaceDeclaration
            JSXElement JSXFragment;
        PatternMember: RestElement Property;
        PropertyValue: Identifier Literal FunctionExpression ObjectPattern ArrayPattern AssignmentPattern
            RestElement ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression
            AwaitExpression UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression
            ImportExpression MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression TSInstantiationExpression JSXElement JSXFragment;
        ArrowBody: Identifier BlockStatement Literal FunctionExpression ParenthesizedExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression TSInstantiationExpression JSXElement JSXFragment;
        Target: Identifier ParenthesizedExpression MemberExpression TSNonNullExpression;
        Callee: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression Super TSInstantiationExpression JSXElement JSXFragment;
        Argument: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression UpdateExpression ThisExpression
            CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            SpreadElement TSInstantiationExpression JSXElement JSXFragment;
        ObjectMember: Property SpreadElement;
        PredicateSubject: Identifier TSThisType;
        QueryTarget: Identifier ThisExpression TSQualifiedName TSImportType;
        EntityName: Identifier ThisExpression TSQualifiedName;
    }
    nodes! {
        Program, enter_program, leave_program { hashbang: Option<Token>, body: muskox::Items<Item> }
        Identifier, enter_identifier, leave_identifier { name: Token, name_kind: IdentifierName }
        PrivateIdentifier, enter_private_identifier, leave_private_identifier { name: Token }
        ExpressionStatement, enter_expression_statement, leave_expression_statement { expression: Expression }
        VariableDeclaration, enter_variable_declaration, leave_variable_declaration { kind: Token, kind_kind:
            VariableDeclarationKind, declarations: muskox::Items<VariableDeclarator>, is_declare: Option<Token>,
            is_await: Option<Token> }
        EmptyStatement, enter_empty_statement, leave_empty_statement {}
        IfStatement, enter_if_statement, leave_if_statement { test: Expression, consequent: Statement, alternate:
            Option<Statement> }
        SwitchStatement, enter_switch_statement, leave_switch_statement { discriminant: Expression, cases:
            muskox::Items<SwitchCase> }
        WhileStatement, enter_while_statement, leave_while_statement { test: Expression, body: Substatement }
        DoWhileStatement, enter_do_while_statement, leave_do_while_statement { body: Substatement, test: Expression
            }
        ForStatement, enter_for_statement, leave_for_statement { init: Option<ForInit>, body: Substatement, test:
            Option<Expression>, update: Option<Expression> }
        ForInStatement, enter_for_in_statement, leave_for_in_statement { right: Expression, body: Substatement,
            left: ForLeft }
        ForOfStatement, enter_for_of_statement, leave_for_of_statement { is_await: Option<Token>, right: Value,
            body: Substatement, left: ForLeft }
        BreakStatement, enter_break_statement, leave_break_statement { label: Option<Identifier> }
        ContinueStatement, enter_continue_statement, leave_continue_statement { label: Option<Identifier> }
        ReturnStatement, enter_return_statement, leave_return_statement { argument: Option<Expression> }
        ThrowStatement, enter_throw_statement, leave_throw_statement { argument: Expression }
        TryStatement, enter_try_statement, leave_try_statement { block: BlockStatement, handler:
            Option<CatchClause>, finalizer: Option<BlockStatement> }
        LabeledStatement, enter_labeled_statement, leave_labeled_statement { label: Identifier, body: Statement }
        WithStatement, enter_with_statement, leave_with_statement { object: Expression, body: Substatement }
        DebuggerStatement, enter_debugger_statement, leave_debugger_statement {}
        BlockStatement, enter_block_statement, leave_block_statement { body: muskox::Items<Statement> }
        FunctionDeclaration, enter_function_declaration, leave_function_declaration { id: Option<Identifier>,
            is_async: Option<Token>, generator: Option<Token>, body: BlockStatement, params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration> }
        SwitchCase, enter_switch_case, leave_switch_case { test: Option<Expression>, consequent:
            muskox::Items<Statement> }
        CatchClause, enter_catch_clause, leave_catch_clause { param: Option<Pattern>, body: BlockStatement,
            type_annotation: Option<Type> }
        VariableDeclarator, enter_variable_declarator, leave_variable_declarator { id: Pattern, init: Option<Value>,
            type_annotation: Option<Type>, definite: Option<Token> }
        TSDeclareFunction, enter_ts_declare_function, leave_ts_declare_function { is_async: Option<Token>,
            generator: Option<Token>, params: muskox::Items<AnyParameter>, return_type: Option<ReturnType>,
            type_parameters: Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Option<Identifier> }
        TSTypeAliasDeclaration, enter_ts_type_alias_declaration, leave_ts_type_alias_declaration { type_parameters:
            Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Identifier, type_annotation: Type }
        TSEnumDeclaration, enter_ts_enum_declaration, leave_ts_enum_declaration { is_declare: Option<Token>,
            is_const: Option<Token>, id: Identifier, body: TSEnumBody }
        TSModuleDeclaration, enter_ts_module_declaration, leave_ts_module_declaration { is_declare: Option<Token>,
            kind: Option<Token>, kind_kind: Option<TSModuleDeclarationKind>, id: ModuleName, body:
            Option<TSModuleBlock> }
        ClassDeclaration, enter_class_declaration, leave_class_declaration { body: ClassBody, type_parameters:
            Option<TSTypeParameterDeclaration>, decorators: muskox::Items<Decorator>, is_abstract: Option<Token>,
            super_class: Option<Operation>, implements: muskox::Items<TSClassImplements>, super_type_arguments:
            Option<TSTypeParameterInstantiation>, is_declare: Option<Token>, id: Option<Identifier> }
        ClassBody, enter_class_body, leave_class_body { body: muskox::Items<ClassMember> }
        AccessorProperty, enter_accessor_property, leave_accessor_property { key: Key, computed: Option<Token>,
            type_annotation: Option<Type>, decorators: muskox::Items<Decorator>, optional: Option<Token>, definite:
            Option<Token>, value: Option<Value>, modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<AccessorPropertyModifiers> }
        TSIndexSignature, enter_ts_index_signature, leave_ts_index_signature { type_annotation: Option<Type>,
            parameters: FormalParameter, decorators: muskox::Items<Decorator>, modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<TSIndexSignatureModifiers> }
        MethodDefinition, enter_method_definition, leave_method_definition { key: Key, computed: Option<Token>,
            is_async: Option<Token>, generator: Option<Token>, kind: Option<Token>, kind_kind:
            Option<MethodDefinitionKind>, decorators: muskox::Items<Decorator>, optional: Option<Token>, value:
            MethodValue, modifiers: muskox::Items<Token>, modifiers_kinds.next: Option<MethodDefinitionModifiers> }
        PropertyDefinition, enter_property_definition, leave_property_definition { key: Key, computed:
            Option<Token>, type_annotation: Option<Type>, decorators: muskox::Items<Decorator>, optional:
            Option<Token>, definite: Option<Token>, value: Option<Value>, modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<PropertyDefinitionModifiers> }
        StaticBlock, enter_static_block, leave_static_block { body: muskox::Items<Statement> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        FunctionExpression, enter_function_expression, leave_function_expression { is_async: Option<Token>,
            generator: Option<Token>, body: BlockStatement, params: muskox::Items<AnyParameter>, id:
            Option<Identifier>, return_type: Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration>
            }
        ImportDeclaration, enter_import_declaration, leave_import_declaration { specifiers:
            muskox::Items<ImportClause>, source: Literal, attributes: muskox::Items<ImportAttribute>, is_type:
            Option<Token>, phase: Option<Token> }
        ExportAllDeclaration, enter_export_all_declaration, leave_export_all_declaration { exported:
            Option<ExportName>, source: Literal, attributes: muskox::Items<ImportAttribute>, is_type: Option<Token>
            }
        ExportNamedDeclaration, enter_export_named_declaration, leave_export_named_declaration { declaration:
            Option<Exported>, specifiers: muskox::Items<ExportSpecifier>, source: Option<Literal>, attributes:
            muskox::Items<ImportAttribute>, decorators: muskox::Items<Decorator>, is_type: Option<Token> }
        ExportDefaultDeclaration, enter_export_default_declaration, leave_export_default_declaration { declaration:
            DefaultExport, decorators: muskox::Items<Decorator> }
        TSExportAssignment, enter_ts_export_assignment, leave_ts_export_assignment { expression: Value }
        TSNamespaceExportDeclaration, enter_ts_namespace_export_declaration, leave_ts_namespace_export_declaration {
            id: Identifier }
        ImportDefaultSpecifier, enter_import_default_specifier, leave_import_default_specifier { local: Identifier }
        ImportNamespaceSpecifier, enter_import_namespace_specifier, leave_import_namespace_specifier { local:
            Identifier }
        ImportSpecifier, enter_import_specifier, leave_import_specifier { imported: Option<ExportName>, local:
            Identifier, is_type: Option<Token> }
        ImportAttribute, enter_import_attribute, leave_import_attribute { key: ExportName, value: Literal }
        ExportSpecifier, enter_export_specifier, leave_export_specifier { local: ExportName, exported:
            Option<ExportName>, is_type: Option<Token> }
        ObjectPattern, enter_object_pattern, leave_object_pattern { properties: muskox::Items<PatternMember> }
        ArrayPattern, enter_array_pattern, leave_array_pattern { elements: muskox::Items<Pattern> }
        AssignmentPattern, enter_assignment_pattern, leave_assignment_pattern { left: Pattern, right: Value }
        RestElement, enter_rest_element, leave_rest_element { argument: Pattern, type_annotation: Option<Type>,
            decorators: muskox::Items<Decorator> }
        Property, enter_property, leave_property { key: Option<Value>, computed: Option<Token>, generator:
            Option<Token>, is_async: Option<Token>, kind: Option<Token>, kind_kind: Option<PropertyKind>, value:
            PropertyValue }
        ParenthesizedExpression, enter_parenthesized_expression, leave_parenthesized_expression { expression:
            Expression }
        SequenceExpression, enter_sequence_expression, leave_sequence_expression { expressions: muskox::Items<Value>
            }
        ConditionalExpression, enter_conditional_expression, leave_conditional_expression { test: Value, consequent:
            Value, alternate: Value }
        AssignmentExpression, enter_assignment_expression, leave_assignment_expression { left: Pattern, operator:
            Token, operator_kind: AssignmentExpressionOperator, right: Value }
        ArrowFunctionExpression, enter_arrow_function_expression, leave_arrow_function_expression { type_parameters:
            Option<TSTypeParameterDeclaration>, body: ArrowBody, is_async: Option<Token>, params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType> }
        YieldExpression, enter_yield_expression, leave_yield_expression { argument: Option<Value>, delegate:
            Option<Token> }
        FormalParameter, enter_formal_parameter, leave_formal_parameter { type_annotation: Option<Type>, decorators:
            muskox::Items<Decorator>, optional: Option<Token>, initializer: Option<Value>, pattern: Pattern }
        LogicalExpression, enter_logical_expression, leave_logical_expression { left: Value, operator: Token,
            operator_kind: LogicalExpressionOperator, right: Value }
        BinaryExpression, enter_binary_expression, leave_binary_expression { left: Key, operator: Token,
            operator_kind: BinaryExpressionOperator, right: Operation }
        TSAsExpression, enter_ts_as_expression, leave_ts_as_expression { expression: Operation, type_annotation:
            Type }
        TSSatisfiesExpression, enter_ts_satisfies_expression, leave_ts_satisfies_expression { expression: Operation,
            type_annotation: Type }
        UnaryExpression, enter_unary_expression, leave_unary_expression { operator: Token, operator_kind:
            UnaryExpressionOperator, argument: Operation }
        AwaitExpression, enter_await_expression, leave_await_expression { argument: Operation }
        UpdateExpression, enter_update_expression, leave_update_expression { prefix: Option<Token>, prefix_kind:
            Option<UpdateExpressionPrefix>, argument: Target, postfix: Option<Token>, postfix_kind:
            Option<UpdateExpressionPostfix> }
        ThisExpression, enter_this_expression, leave_this_expression {}
        CallExpression, enter_call_expression, leave_call_expression { callee: Callee, arguments:
            muskox::Items<Argument>, optional: Option<Token>, type_arguments: Option<TSTypeParameterInstantiation> }
        NewExpression, enter_new_expression, leave_new_expression { callee: Primary, arguments:
            muskox::Items<Argument>, type_arguments: Option<TSTypeParameterInstantiation> }
        TaggedTemplateExpression, enter_tagged_template_expression, leave_tagged_template_expression { tag: Primary,
            quasi: TemplateLiteral, type_arguments: Option<TSTypeParameterInstantiation> }
        ImportExpression, enter_import_expression, leave_import_expression { source: Value, options: Option<Value>,
            phase: Option<Token> }
        MetaProperty, enter_meta_property, leave_meta_property { meta: Token, meta_kind: MetaPropertyMeta, property:
            Token, property_kind: MetaPropertyProperty }
        MemberExpression, enter_member_expression, leave_member_expression { object: Callee, property: Key,
            computed: Option<Token>, optional: Option<Token> }
        ChainExpression, enter_chain_expression, leave_chain_expression { expression: Link }
        TSNonNullExpression, enter_ts_non_null_expression, leave_ts_non_null_expression { expression: Primary }
        TemplateLiteral, enter_template_literal, leave_template_literal { quasis: muskox::Items<Token>,
            quasis_kinds.next: Option<TemplateLiteralQuasis>, expressions: muskox::Items<Expression> }
        ArrayExpression, enter_array_expression, leave_array_expression { elements: muskox::Items<Argument> }
        ObjectExpression, enter_object_expression, leave_object_expression { properties: muskox::Items<ObjectMember>
            }
        ClassExpression, enter_class_expression, leave_class_expression { body: ClassBody, id: Option<Identifier>,
            type_parameters: Option<TSTypeParameterDeclaration>, decorators: muskox::Items<Decorator>, super_class:
            Option<Operation>, implements: muskox::Items<TSClassImplements>, super_type_arguments:
            Option<TSTypeParameterInstantiation> }
        SpreadElement, enter_spread_element, leave_spread_element { argument: Value }
        Super, enter_super, leave_super {}
        TSTypeParameterDeclaration, enter_ts_type_parameter_declaration, leave_ts_type_parameter_declaration {
            params: muskox::Items<TSTypeParameter> }
        TSTypeParameter, enter_ts_type_parameter, leave_ts_type_parameter { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<TSTypeParameterModifiers>, name: Identifier, constraint: Option<Type>,
            default: Option<Type> }
        TSTypeParameterInstantiation, enter_ts_type_parameter_instantiation, leave_ts_type_parameter_instantiation {
            params: muskox::Items<Type> }
        TSConditionalType, enter_ts_conditional_type, leave_ts_conditional_type { check_type: ExtendsType,
            extends_type: ExtendsType, true_type: Type, false_type: Type }
        TSFunctionType, enter_ts_function_type, leave_ts_function_type { params: muskox::Items<AnyParameter>,
            type_parameters: Option<TSTypeParameterDeclaration>, return_type: ReturnType }
        TSConstructorType, enter_ts_constructor_type, leave_ts_constructor_type { params:
            muskox::Items<AnyParameter>, type_parameters: Option<TSTypeParameterDeclaration>, is_abstract:
            Option<Token>, return_type: ReturnType }
        TSTypePredicate, enter_ts_type_predicate, leave_ts_type_predicate { parameter_name: PredicateSubject,
            asserts: Option<Token>, type_annotation: Option<Type> }
        TSUnionType, enter_ts_union_type, leave_ts_union_type { types: muskox::Items<UnionMember> }
        TSIntersectionType, enter_ts_intersection_type, leave_ts_intersection_type { types:
            muskox::Items<UnionMember> }
        TSTypeOperator, enter_ts_type_operator, leave_ts_type_operator { operator: Token, operator_kind:
            TSTypeOperatorOperator, type_annotation: UnionMember }
        TSInferType, enter_ts_infer_type, leave_ts_infer_type { type_parameter: TSTypeParameter }
        TSTypeReference, enter_ts_type_reference, leave_ts_type_reference { type_arguments:
            Option<TSTypeParameterInstantiation>, type_name: TypeName }
        TSLiteralType, enter_ts_literal_type, leave_ts_literal_type { literal: TypeValue }
        TSArrayType, enter_ts_array_type, leave_ts_array_type { element_type: PrimaryType }
        TSIndexedAccessType, enter_ts_indexed_access_type, leave_ts_indexed_access_type { object_type: PrimaryType,
            index_type: Type }
        TSTupleType, enter_ts_tuple_type, leave_ts_tuple_type { element_types: muskox::Items<TupleElement> }
        TSTypeLiteral, enter_ts_type_literal, leave_ts_type_literal { members: muskox::Items<TypeMember> }
        TSMappedType, enter_ts_mapped_type, leave_ts_mapped_type { type_annotation: Option<Type>, readonly_sign:
            Option<Token>, readonly_sign_kind: Option<TSMappedTypeReadonlySign>, readonly: Option<Token>,
            optional_sign: Option<Token>, optional_sign_kind: Option<TSMappedTypeOptionalSign>, optional:
            Option<Token>, key: Identifier, constraint: Type, name_type: Option<Type> }
        TSTypeQuery, enter_ts_type_query, leave_ts_type_query { type_arguments:
            Option<TSTypeParameterInstantiation>, expr_name: QueryTarget }
        TSTemplateLiteralType, enter_ts_template_literal_type, leave_ts_template_literal_type { quasis:
            muskox::Items<Token>, quasis_kinds.next: Option<TSTemplateLiteralTypeQuasis>, types: muskox::Items<Type>
            }
        TSParenthesizedType, enter_ts_parenthesized_type, leave_ts_parenthesized_type { type_annotation: Type }
        TSAnyKeyword, enter_ts_any_keyword, leave_ts_any_keyword {}
        TSBigIntKeyword, enter_ts_big_int_keyword, leave_ts_big_int_keyword {}
        TSBooleanKeyword, enter_ts_boolean_keyword, leave_ts_boolean_keyword {}
        TSIntrinsicKeyword, enter_ts_intrinsic_keyword, leave_ts_intrinsic_keyword {}
        TSNeverKeyword, enter_ts_never_keyword, leave_ts_never_keyword {}
        TSNullKeyword, enter_ts_null_keyword, leave_ts_null_keyword {}
        TSNumberKeyword, enter_ts_number_keyword, leave_ts_number_keyword {}
        TSObjectKeyword, enter_ts_object_keyword, leave_ts_object_keyword {}
        TSStringKeyword, enter_ts_string_keyword, leave_ts_string_keyword {}
        TSSymbolKeyword, enter_ts_symbol_keyword, leave_ts_symbol_keyword {}
        TSUndefinedKeyword, enter_ts_undefined_keyword, leave_ts_undefined_keyword {}
        TSUnknownKeyword, enter_ts_unknown_keyword, leave_ts_unknown_keyword {}
        TSVoidKeyword, enter_ts_void_keyword, leave_ts_void_keyword {}
        TSThisType, enter_ts_this_type, leave_ts_this_type {}
        TSQualifiedName, enter_ts_qualified_name, leave_ts_qualified_name { left: EntityName, right: Key }
        TSImportType, enter_ts_import_type, leave_ts_import_type { type_arguments:
            Option<TSTypeParameterInstantiation>, argument: Type, options: Option<ObjectExpression>, qualifier:
            Option<TypeName> }
        TSOptionalType, enter_ts_optional_type, leave_ts_optional_type { type_annotation: Type }
        TSRestType, enter_ts_rest_type, leave_ts_rest_type { type_annotation: TupleElement }
        TSNamedTupleMember, enter_ts_named_tuple_member, leave_ts_named_tuple_member { label: Identifier, optional:
            Option<Token>, element_type: Type }
        TSPropertySignature, enter_ts_property_signature, leave_ts_property_signature { type_annotation:
            Option<Type>, optional: Option<Token>, readonly: Option<Token>, key: Value, computed: Option<Token> }
        TSMethodSignature, enter_ts_method_signature, leave_ts_method_signature { params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration>, optional: Option<Token>, kind: Option<Token>, kind_kind:
            Option<TSMethodSignatureKind>, key: Value, computed: Option<Token> }
        TSCallSignatureDeclaration, enter_ts_call_signature_declaration, leave_ts_call_signature_declaration {
            params: muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration> }
        TSConstructSignatureDeclaration, enter_ts_construct_signature_declaration,
            leave_ts_construct_signature_declaration { params: muskox::Items<AnyParameter>, return_type:
            Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration> }
        TSInstantiationExpression, enter_ts_instantiation_expression, leave_ts_instantiation_expression {
            expression: Operation, type_arguments: TSTypeParameterInstantiation }
        Decorator, enter_decorator, leave_decorator { expression: Primary }
        TSClassImplements, enter_ts_class_implements, leave_ts_class_implements { expression: HeritageName,
            type_arguments: Option<TSTypeParameterInstantiation> }
        TSEmptyBodyFunctionExpression, enter_ts_empty_body_function_expression,
            leave_ts_empty_body_function_expression { params: muskox::Items<AnyParameter>, return_type:
            Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration> }
        TSParameterProperty, enter_ts_parameter_property, leave_ts_parameter_property { decorators:
            muskox::Items<Decorator>, modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<TSParameterPropertyModifiers>, parameter: FormalParameter }
        TSInterfaceDeclaration, enter_ts_interface_declaration, leave_ts_interface_declaration { type_parameters:
            Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Identifier, extends:
            muskox::Items<TSInterfaceHeritage>, body: TSInterfaceBody }
        TSInterfaceHeritage, enter_ts_interface_heritage, leave_ts_interface_heritage { expression: HeritageName,
            type_arguments: Option<TSTypeParameterInstantiation> }
        TSInterfaceBody, enter_ts_interface_body, leave_ts_interface_body { body: muskox::Items<TypeMember> }
        TSEnumBody, enter_ts_enum_body, leave_ts_enum_body { members: muskox::Items<TSEnumMember> }
        TSEnumMember, enter_ts_enum_member, leave_ts_enum_member { initializer: Option<Value>, id: Value, computed:
            Option<Token> }
        TSModuleBlock, enter_ts_module_block, leave_ts_module_block { body: muskox::Items<Item> }
        TSImportEqualsDeclaration, enter_ts_import_equals_declaration, leave_ts_import_equals_declaration { is_type:
            Option<Token>, id: Identifier, module_reference: ModuleReference }
        TSExternalModuleReference, enter_ts_external_module_reference, leave_ts_external_module_reference {
            expression: Literal }
        JSXElement, enter_jsx_element, leave_jsx_element { opening_element: JSXOpeningElement, children:
            muskox::Items<Child>, closing_element: Option<JSXClosingElement> }
        JSXOpeningElement, enter_jsx_opening_element, leave_jsx_opening_element { type_arguments:
            Option<TSTypeParameterInstantiation>, self_closing: Option<Token>, name: TagName, attributes:
            muskox::Items<Attribute> }
        JSXClosingElement, enter_jsx_closing_element, leave_jsx_closing_element { name: TagName }
        JSXFragment, enter_jsx_fragment, leave_jsx_fragment { opening_fragment: JSXOpeningFragment, children:
            muskox::Items<Child>, closing_fragment: JSXClosingFragment }
        JSXOpeningFragment, enter_jsx_opening_fragment, leave_jsx_opening_fragment {}
        JSXClosingFragment, enter_jsx_closing_fragment, leave_jsx_closing_fragment {}
        JSXText, enter_jsx_text, leave_jsx_text { value: Token }
        JSXExpressionContainer, enter_jsx_expression_container, leave_jsx_expression_container { expression:
            Option<Expression> }
        JSXSpreadChild, enter_jsx_spread_child, leave_jsx_spread_child { expression: Expression }
        JSXIdentifier, enter_jsx_identifier, leave_jsx_identifier { name: Token }
        JSXNamespacedName, enter_jsx_namespaced_name, leave_jsx_namespaced_name { namespace: JSXIdentifier, name:
            JSXIdentifier }
        JSXMemberExpression, enter_jsx_member_expression, leave_jsx_member_expression { object: TagName, property:
            JSXIdentifier }
        JSXAttribute, enter_jsx_attribute, leave_jsx_attribute { name: AttributeName, value: Option<AttributeValue>
            }
        JSXSpreadAttribute, enter_jsx_spread_attribute, leave_jsx_spread_attribute { argument: Value }
    }
    kinds! {
        IdentifierName: Name ClassKeyword ExtendsKeyword AsyncKeyword GetKeyword LetKeyword OfKeyword SetKeyword
            StaticKeyword TypeKeyword BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword
            DebuggerKeyword DefaultKeyword DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword
            FalseKeyword FinallyKeyword ForKeyword FunctionKeyword IfKeyword ImportKeyword InKeyword
            InstanceofKeyword NewKeyword NullKeyword ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword
            ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword VoidKeyword WhileKeyword WithKeyword
            KeyofKeyword ReadonlyKeyword UniqueKeyword InferKeyword AnyKeyword BigintKeyword BooleanKeyword
            IntrinsicKeyword NeverKeyword NumberKeyword ObjectKeyword StringKeyword SymbolKeyword UndefinedKeyword
            UnknownKeyword GlobalKeyword;
        VariableDeclarationKind: LetKeyword ConstKeyword VarKeyword UsingKeyword;
        TSModuleDeclarationKind: NamespaceKeyword ModuleKeyword;
        AccessorPropertyModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        TSIndexSignatureModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        MethodDefinitionKind: GetKeyword SetKeyword;
        MethodDefinitionModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        PropertyDefinitionModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        LiteralValue: Number String Regex TagString FalseKeyword NullKeyword TrueKeyword;
        PropertyKind: GetKeyword SetKeyword;
        AssignmentExpressionOperator: Equal PlusEqual MinusEqual StarEqual SlashEqual PercentEqual StarStarEqual
            LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual BarEqual CaretEqual
            AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual;
        LogicalExpressionOperator: AmpersandAmpersand BarBar QuestionQuestion;
        BinaryExpressionOperator: Less InKeyword InstanceofKeyword Star StarStar Slash Percent Plus Minus Greater
            LessEqual GreaterEqual EqualEqual BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess
            GreaterGreater GreaterGreaterGreater;
        UnaryExpressionOperator: DeleteKeyword TypeofKeyword VoidKeyword Bang Plus Minus Tilde;
        UpdateExpressionPrefix: PlusPlus MinusMinus;
        UpdateExpressionPostfix: PlusPlus MinusMinus;
        MetaPropertyMeta: ImportKeyword NewKeyword;
        MetaPropertyProperty: TargetKeyword MetaKeyword;
        TemplateLiteralQuasis: Template TemplateHead TemplateMiddle TemplateTail;
        TSTypeParameterModifiers: ConstKeyword InKeyword OutKeyword;
        TSTypeOperatorOperator: KeyofKeyword ReadonlyKeyword UniqueKeyword;
        TSMappedTypeReadonlySign: Plus Minus;
        TSMappedTypeOptionalSign: Plus Minus;
        TSTemplateLiteralTypeQuasis: TemplateHead TemplateMiddle TemplateTail;
        TSMethodSignatureKind: GetKeyword SetKeyword;
        TSParameterPropertyModifiers: ReadonlyKeyword PrivateKeyword ProtectedKeyword PublicKeyword OverrideKeyword;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment HtmlComment HtmlClose Hashbang Name
            PrivateName Number String Template TemplateHead TemplateMiddle TemplateTail Regex Question
            ImpliedSemicolon Less TagWord TagString TagText Semicolon Comma Colon ClassKeyword At ExtendsKeyword
            ImplementsKeyword AsyncKeyword GetKeyword LetKeyword OfKeyword SetKeyword StaticKeyword TypeKeyword
            BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword DebuggerKeyword DefaultKeyword
            DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword FalseKeyword FinallyKeyword ForKeyword
            FunctionKeyword IfKeyword ImportKeyword InKeyword InstanceofKeyword NewKeyword NullKeyword ReturnKeyword
            SuperKeyword SwitchKeyword ThisKeyword ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword
            VoidKeyword WhileKeyword WithKeyword LeftBrace LeftBracket LeftParen RightParen RightBrace AwaitKeyword
            Equal Bang Star AccessorKeyword RightBracket FromKeyword DeferKeyword AsKeyword NamespaceKeyword
            AssertKeyword AbstractKeyword DotDotDot EqualGreater YieldKeyword PlusEqual MinusEqual StarEqual
            SlashEqual PercentEqual StarStarEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual
            AmpersandEqual BarEqual CaretEqual AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual
            AmpersandAmpersand BarBar QuestionQuestion StarStar Slash Percent Plus Minus Greater LessEqual
            GreaterEqual EqualEqual BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar SatisfiesKeyword
            LessLess GreaterGreater GreaterGreaterGreater Tilde PlusPlus MinusMinus Dot TargetKeyword MetaKeyword
            QuestionDot OutKeyword AssertsKeyword IsKeyword KeyofKeyword ReadonlyKeyword UniqueKeyword InferKeyword
            AnyKeyword BigintKeyword BooleanKeyword IntrinsicKeyword NeverKeyword NumberKeyword ObjectKeyword
            StringKeyword SymbolKeyword UndefinedKeyword UnknownKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword UsingKeyword InterfaceKeyword ModuleKeyword GlobalKeyword
            RequireKeyword;
    }
}

mod typescript {
    use muskox_languages::typescript::*;

    starts! {
        parse, parser: Program;
        parse_program, parser_for_program: Program;
    }
    choices! {
        Substatement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement
            WhileStatement DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement
            ContinueStatement ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement
            DebuggerStatement BlockStatement;
        Declaration: VariableDeclaration FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration
            TSEnumDeclaration TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration;
        Parameter: FormalParameter TSParameterProperty;
        ClassMember: AccessorProperty TSIndexSignature MethodDefinition PropertyDefinition StaticBlock;
        ModuleDeclaration: ImportDeclaration ExportAllDeclaration ExportNamedDeclaration ExportDefaultDeclaration
            TSExportAssignment TSNamespaceExportDeclaration TSImportEqualsDeclaration;
        ExportName: Identifier Literal;
        DefaultDeclaration: FunctionDeclaration TSDeclareFunction ClassDeclaration TSInterfaceDeclaration;
        Expression: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion
            UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression
            MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression TSInstantiationExpression;
        Value: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression TSInstantiationExpression;
        Operation: Identifier Literal FunctionExpression ParenthesizedExpression BinaryExpression TSAsExpression
            TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion UpdateExpression ThisExpression
            CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            TSInstantiationExpression;
        Primary: Identifier Literal FunctionExpression ParenthesizedExpression ThisExpression CallExpression
            NewExpression TaggedTemplateExpression ImportExpression MetaProperty MemberExpression
            TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression;
        Link: CallExpression TaggedTemplateExpression MemberExpression TSNonNullExpression;
        Type: TSConditionalType TSFunctionType TSConstructorType TSUnionType TSIntersectionType TSTypeOperator
            TSInferType TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral
            TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword
            TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword
            TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType
            TSImportType;
        ExtendsType: TSFunctionType TSConstructorType TSUnionType TSIntersectionType TSTypeOperator TSInferType
            TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType
            TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword
            TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword
            TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        UnionMember: TSIntersectionType TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType
            TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType
            TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword
            TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword
            TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        PrimaryType: TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType TSTypeLiteral
            TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword TSBigIntKeyword
            TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword TSObjectKeyword
            TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword TSThisType
            TSImportType;
        QueriedPath: ThisExpression TSQualifiedName;
        TypeName: Identifier TSQualifiedName;
        TypeValue: Literal UnaryExpression TemplateLiteral;
        TupleElement: TSConditionalType TSFunctionType TSConstructorType TSUnionType TSIntersectionType
            TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType TSIndexedAccessType TSTupleType
            TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType TSParenthesizedType TSAnyKeyword
            TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword TSNullKeyword TSNumberKeyword
            TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword TSUnknownKeyword TSVoidKeyword
            TSThisType TSImportType TSOptionalType TSRestType TSNamedTupleMember;
        TypeMember: TSIndexSignature TSPropertySignature TSMethodSignature TSCallSignatureDeclaration
            TSConstructSignatureDeclaration;
        HeritageName: Identifier MemberExpression;
        ModuleReference: Identifier TSQualifiedName TSExternalModuleReference;
        Item: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration ImportDeclaration ExportAllDeclaration ExportNamedDeclaration
            ExportDefaultDeclaration TSExportAssignment TSNamespaceExportDeclaration TSInterfaceDeclaration
            TSImportEqualsDeclaration;
        Statement: ExpressionStatement VariableDeclaration EmptyStatement IfStatement SwitchStatement WhileStatement
            DoWhileStatement ForStatement ForInStatement ForOfStatement BreakStatement ContinueStatement
            ReturnStatement ThrowStatement TryStatement LabeledStatement WithStatement DebuggerStatement
            BlockStatement FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration;
        ForInit: Identifier VariableDeclaration Literal FunctionExpression ParenthesizedExpression
            SequenceExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression
            LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression
            TSTypeAssertion UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression
            ImportExpression MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral
            ArrayExpression ObjectExpression ClassExpression TSInstantiationExpression;
        ForLeft: Identifier VariableDeclaration ObjectPattern ArrayPattern AssignmentPattern RestElement
            ParenthesizedExpression TSAsExpression MemberExpression TSNonNullExpression;
        AnyParameter: RestElement FormalParameter TSParameterProperty;
        ReturnType: TSConditionalType TSFunctionType TSConstructorType TSTypePredicate TSUnionType
            TSIntersectionType TSTypeOperator TSInferType TSTypeReference TSLiteralType TSArrayType
            TSIndexedAccessType TSTupleType TSTypeLiteral TSMappedType TSTypeQuery TSTemplateLiteralType
            TSParenthesizedType TSAnyKeyword TSBigIntKeyword TSBooleanKeyword TSIntrinsicKeyword TSNeverKeyword
            TSNullKeyword TSNumberKeyword TSObjectKeyword TSStringKeyword TSSymbolKeyword TSUndefinedKeyword
            TSUnknownKeyword TSVoidKeyword TSThisType TSImportType;
        Pattern: Identifier ObjectPattern ArrayPattern AssignmentPattern RestElement ParenthesizedExpression
            TSAsExpression MemberExpression TSNonNullExpression;
        ModuleName: Identifier Literal TSQualifiedName;
        Key: Identifier PrivateIdentifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion
            UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression
            MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression TSInstantiationExpression;
        MethodValue: FunctionExpression TSEmptyBodyFunctionExpression;
        ImportClause: ImportDefaultSpecifier ImportNamespaceSpecifier ImportSpecifier;
        Exported: VariableDeclaration FunctionDeclaration TSDeclareFunction TSTypeAliasDeclaration TSEnumDeclaration
            TSModuleDeclaration ClassDeclaration TSInterfaceDeclaration TSImportEqualsDeclaration;
        DefaultExport: Identifier FunctionDeclaration TSDeclareFunction ClassDeclaration Literal FunctionExpression
            ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression
            AwaitExpression TSTypeAssertion UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            TSInstantiationExpression TSInterfaceDeclaration;
        PatternMember: RestElement Property;
        PropertyValue: Identifier Literal FunctionExpression ObjectPattern ArrayPattern AssignmentPattern
            RestElement ParenthesizedExpression ConditionalExpression AssignmentExpression ArrowFunctionExpression
            YieldExpression LogicalExpression BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression
            AwaitExpression TSTypeAssertion UpdateExpression ThisExpression CallExpression NewExpression
            TaggedTemplateExpression ImportExpression MetaProperty MemberExpression ChainExpression
            TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression ClassExpression
            TSInstantiationExpression;
        ArrowBody: Identifier BlockStatement Literal FunctionExpression ParenthesizedExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion
            UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression
            MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression TSInstantiationExpression;
        Target: Identifier ParenthesizedExpression MemberExpression TSNonNullExpression;
        Callee: Identifier Literal FunctionExpression ParenthesizedExpression SequenceExpression
            ConditionalExpression AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression
            BinaryExpression TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion
            UpdateExpression ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression
            MetaProperty MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression
            ObjectExpression ClassExpression Super TSInstantiationExpression;
        Argument: Identifier Literal FunctionExpression ParenthesizedExpression ConditionalExpression
            AssignmentExpression ArrowFunctionExpression YieldExpression LogicalExpression BinaryExpression
            TSAsExpression TSSatisfiesExpression UnaryExpression AwaitExpression TSTypeAssertion UpdateExpression
            ThisExpression CallExpression NewExpression TaggedTemplateExpression ImportExpression MetaProperty
            MemberExpression ChainExpression TSNonNullExpression TemplateLiteral ArrayExpression ObjectExpression
            ClassExpression SpreadElement TSInstantiationExpression;
        ObjectMember: Property SpreadElement;
        PredicateSubject: Identifier TSThisType;
        QueryTarget: Identifier ThisExpression TSQualifiedName TSImportType;
        EntityName: Identifier ThisExpression TSQualifiedName;
    }
    nodes! {
        Program, enter_program, leave_program { hashbang: Option<Token>, body: muskox::Items<Item> }
        Identifier, enter_identifier, leave_identifier { name: Token, name_kind: IdentifierName }
        PrivateIdentifier, enter_private_identifier, leave_private_identifier { name: Token }
        ExpressionStatement, enter_expression_statement, leave_expression_statement { expression: Expression }
        VariableDeclaration, enter_variable_declaration, leave_variable_declaration { kind: Token, kind_kind:
            VariableDeclarationKind, declarations: muskox::Items<VariableDeclarator>, is_declare: Option<Token>,
            is_await: Option<Token> }
        EmptyStatement, enter_empty_statement, leave_empty_statement {}
        IfStatement, enter_if_statement, leave_if_statement { test: Expression, consequent: Statement, alternate:
            Option<Statement> }
        SwitchStatement, enter_switch_statement, leave_switch_statement { discriminant: Expression, cases:
            muskox::Items<SwitchCase> }
        WhileStatement, enter_while_statement, leave_while_statement { test: Expression, body: Substatement }
        DoWhileStatement, enter_do_while_statement, leave_do_while_statement { body: Substatement, test: Expression
            }
        ForStatement, enter_for_statement, leave_for_statement { init: Option<ForInit>, body: Substatement, test:
            Option<Expression>, update: Option<Expression> }
        ForInStatement, enter_for_in_statement, leave_for_in_statement { right: Expression, body: Substatement,
            left: ForLeft }
        ForOfStatement, enter_for_of_statement, leave_for_of_statement { is_await: Option<Token>, right: Value,
            body: Substatement, left: ForLeft }
        BreakStatement, enter_break_statement, leave_break_statement { label: Option<Identifier> }
        ContinueStatement, enter_continue_statement, leave_continue_statement { label: Option<Identifier> }
        ReturnStatement, enter_return_statement, leave_return_statement { argument: Option<Expression> }
        ThrowStatement, enter_throw_statement, leave_throw_statement { argument: Expression }
        TryStatement, enter_try_statement, leave_try_statement { block: BlockStatement, handler:
            Option<CatchClause>, finalizer: Option<BlockStatement> }
        LabeledStatement, enter_labeled_statement, leave_labeled_statement { label: Identifier, body: Statement }
        WithStatement, enter_with_statement, leave_with_statement { object: Expression, body: Substatement }
        DebuggerStatement, enter_debugger_statement, leave_debugger_statement {}
        BlockStatement, enter_block_statement, leave_block_statement { body: muskox::Items<Statement> }
        FunctionDeclaration, enter_function_declaration, leave_function_declaration { id: Option<Identifier>,
            is_async: Option<Token>, generator: Option<Token>, body: BlockStatement, params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration> }
        SwitchCase, enter_switch_case, leave_switch_case { test: Option<Expression>, consequent:
            muskox::Items<Statement> }
        CatchClause, enter_catch_clause, leave_catch_clause { param: Option<Pattern>, body: BlockStatement,
            type_annotation: Option<Type> }
        VariableDeclarator, enter_variable_declarator, leave_variable_declarator { id: Pattern, init: Option<Value>,
            type_annotation: Option<Type>, definite: Option<Token> }
        TSDeclareFunction, enter_ts_declare_function, leave_ts_declare_function { is_async: Option<Token>,
            generator: Option<Token>, params: muskox::Items<AnyParameter>, return_type: Option<ReturnType>,
            type_parameters: Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Option<Identifier> }
        TSTypeAliasDeclaration, enter_ts_type_alias_declaration, leave_ts_type_alias_declaration { type_parameters:
            Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Identifier, type_annotation: Type }
        TSEnumDeclaration, enter_ts_enum_declaration, leave_ts_enum_declaration { is_declare: Option<Token>,
            is_const: Option<Token>, id: Identifier, body: TSEnumBody }
        TSModuleDeclaration, enter_ts_module_declaration, leave_ts_module_declaration { is_declare: Option<Token>,
            kind: Option<Token>, kind_kind: Option<TSModuleDeclarationKind>, id: ModuleName, body:
            Option<TSModuleBlock> }
        ClassDeclaration, enter_class_declaration, leave_class_declaration { body: ClassBody, type_parameters:
            Option<TSTypeParameterDeclaration>, decorators: muskox::Items<Decorator>, is_abstract: Option<Token>,
            super_class: Option<Operation>, implements: muskox::Items<TSClassImplements>, super_type_arguments:
            Option<TSTypeParameterInstantiation>, is_declare: Option<Token>, id: Option<Identifier> }
        ClassBody, enter_class_body, leave_class_body { body: muskox::Items<ClassMember> }
        AccessorProperty, enter_accessor_property, leave_accessor_property { key: Key, computed: Option<Token>,
            type_annotation: Option<Type>, decorators: muskox::Items<Decorator>, optional: Option<Token>, definite:
            Option<Token>, value: Option<Value>, modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<AccessorPropertyModifiers> }
        TSIndexSignature, enter_ts_index_signature, leave_ts_index_signature { type_annotation: Option<Type>,
            parameters: FormalParameter, decorators: muskox::Items<Decorator>, modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<TSIndexSignatureModifiers> }
        MethodDefinition, enter_method_definition, leave_method_definition { key: Key, computed: Option<Token>,
            is_async: Option<Token>, generator: Option<Token>, kind: Option<Token>, kind_kind:
            Option<MethodDefinitionKind>, decorators: muskox::Items<Decorator>, optional: Option<Token>, value:
            MethodValue, modifiers: muskox::Items<Token>, modifiers_kinds.next: Option<MethodDefinitionModifiers> }
        PropertyDefinition, enter_property_definition, leave_property_definition { key: Key, computed:
            Option<Token>, type_annotation: Option<Type>, decorators: muskox::Items<Decorator>, optional:
            Option<Token>, definite: Option<Token>, value: Option<Value>, modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<PropertyDefinitionModifiers> }
        StaticBlock, enter_static_block, leave_static_block { body: muskox::Items<Statement> }
        Literal, enter_literal, leave_literal { value: Token, value_kind: LiteralValue }
        FunctionExpression, enter_function_expression, leave_function_expression { is_async: Option<Token>,
            generator: Option<Token>, body: BlockStatement, params: muskox::Items<AnyParameter>, id:
            Option<Identifier>, return_type: Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration>
            }
        ImportDeclaration, enter_import_declaration, leave_import_declaration { specifiers:
            muskox::Items<ImportClause>, source: Literal, attributes: muskox::Items<ImportAttribute>, is_type:
            Option<Token>, phase: Option<Token> }
        ExportAllDeclaration, enter_export_all_declaration, leave_export_all_declaration { exported:
            Option<ExportName>, source: Literal, attributes: muskox::Items<ImportAttribute>, is_type: Option<Token>
            }
        ExportNamedDeclaration, enter_export_named_declaration, leave_export_named_declaration { declaration:
            Option<Exported>, specifiers: muskox::Items<ExportSpecifier>, source: Option<Literal>, attributes:
            muskox::Items<ImportAttribute>, decorators: muskox::Items<Decorator>, is_type: Option<Token> }
        ExportDefaultDeclaration, enter_export_default_declaration, leave_export_default_declaration { declaration:
            DefaultExport, decorators: muskox::Items<Decorator> }
        TSExportAssignment, enter_ts_export_assignment, leave_ts_export_assignment { expression: Value }
        TSNamespaceExportDeclaration, enter_ts_namespace_export_declaration, leave_ts_namespace_export_declaration {
            id: Identifier }
        ImportDefaultSpecifier, enter_import_default_specifier, leave_import_default_specifier { local: Identifier }
        ImportNamespaceSpecifier, enter_import_namespace_specifier, leave_import_namespace_specifier { local:
            Identifier }
        ImportSpecifier, enter_import_specifier, leave_import_specifier { imported: Option<ExportName>, local:
            Identifier, is_type: Option<Token> }
        ImportAttribute, enter_import_attribute, leave_import_attribute { key: ExportName, value: Literal }
        ExportSpecifier, enter_export_specifier, leave_export_specifier { local: ExportName, exported:
            Option<ExportName>, is_type: Option<Token> }
        ObjectPattern, enter_object_pattern, leave_object_pattern { properties: muskox::Items<PatternMember> }
        ArrayPattern, enter_array_pattern, leave_array_pattern { elements: muskox::Items<Pattern> }
        AssignmentPattern, enter_assignment_pattern, leave_assignment_pattern { left: Pattern, right: Value }
        RestElement, enter_rest_element, leave_rest_element { argument: Pattern, type_annotation: Option<Type>,
            decorators: muskox::Items<Decorator> }
        Property, enter_property, leave_property { key: Option<Value>, computed: Option<Token>, generator:
            Option<Token>, is_async: Option<Token>, kind: Option<Token>, kind_kind: Option<PropertyKind>, value:
            PropertyValue }
        ParenthesizedExpression, enter_parenthesized_expression, leave_parenthesized_expression { expression:
            Expression }
        SequenceExpression, enter_sequence_expression, leave_sequence_expression { expressions: muskox::Items<Value>
            }
        ConditionalExpression, enter_conditional_expression, leave_conditional_expression { test: Value, consequent:
            Value, alternate: Value }
        AssignmentExpression, enter_assignment_expression, leave_assignment_expression { left: Pattern, operator:
            Token, operator_kind: AssignmentExpressionOperator, right: Value }
        ArrowFunctionExpression, enter_arrow_function_expression, leave_arrow_function_expression { type_parameters:
            Option<TSTypeParameterDeclaration>, body: ArrowBody, is_async: Option<Token>, params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType> }
        YieldExpression, enter_yield_expression, leave_yield_expression { argument: Option<Value>, delegate:
            Option<Token> }
        FormalParameter, enter_formal_parameter, leave_formal_parameter { type_annotation: Option<Type>, decorators:
            muskox::Items<Decorator>, optional: Option<Token>, initializer: Option<Value>, pattern: Pattern }
        LogicalExpression, enter_logical_expression, leave_logical_expression { left: Value, operator: Token,
            operator_kind: LogicalExpressionOperator, right: Value }
        BinaryExpression, enter_binary_expression, leave_binary_expression { left: Key, operator: Token,
            operator_kind: BinaryExpressionOperator, right: Operation }
        TSAsExpression, enter_ts_as_expression, leave_ts_as_expression { expression: Operation, type_annotation:
            Type }
        TSSatisfiesExpression, enter_ts_satisfies_expression, leave_ts_satisfies_expression { expression: Operation,
            type_annotation: Type }
        UnaryExpression, enter_unary_expression, leave_unary_expression { operator: Token, operator_kind:
            UnaryExpressionOperator, argument: Operation }
        AwaitExpression, enter_await_expression, leave_await_expression { argument: Operation }
        TSTypeAssertion, enter_ts_type_assertion, leave_ts_type_assertion { expression: Operation, type_annotation:
            Type }
        UpdateExpression, enter_update_expression, leave_update_expression { prefix: Option<Token>, prefix_kind:
            Option<UpdateExpressionPrefix>, argument: Target, postfix: Option<Token>, postfix_kind:
            Option<UpdateExpressionPostfix> }
        ThisExpression, enter_this_expression, leave_this_expression {}
        CallExpression, enter_call_expression, leave_call_expression { callee: Callee, arguments:
            muskox::Items<Argument>, optional: Option<Token>, type_arguments: Option<TSTypeParameterInstantiation> }
        NewExpression, enter_new_expression, leave_new_expression { callee: Primary, arguments:
            muskox::Items<Argument>, type_arguments: Option<TSTypeParameterInstantiation> }
        TaggedTemplateExpression, enter_tagged_template_expression, leave_tagged_template_expression { tag: Primary,
            quasi: TemplateLiteral, type_arguments: Option<TSTypeParameterInstantiation> }
        ImportExpression, enter_import_expression, leave_import_expression { source: Value, options: Option<Value>,
            phase: Option<Token> }
        MetaProperty, enter_meta_property, leave_meta_property { meta: Token, meta_kind: MetaPropertyMeta, property:
            Token, property_kind: MetaPropertyProperty }
        MemberExpression, enter_member_expression, leave_member_expression { object: Callee, property: Key,
            computed: Option<Token>, optional: Option<Token> }
        ChainExpression, enter_chain_expression, leave_chain_expression { expression: Link }
        TSNonNullExpression, enter_ts_non_null_expression, leave_ts_non_null_expression { expression: Primary }
        TemplateLiteral, enter_template_literal, leave_template_literal { quasis: muskox::Items<Token>,
            quasis_kinds.next: Option<TemplateLiteralQuasis>, expressions: muskox::Items<Expression> }
        ArrayExpression, enter_array_expression, leave_array_expression { elements: muskox::Items<Argument> }
        ObjectExpression, enter_object_expression, leave_object_expression { properties: muskox::Items<ObjectMember>
            }
        ClassExpression, enter_class_expression, leave_class_expression { body: ClassBody, id: Option<Identifier>,
            type_parameters: Option<TSTypeParameterDeclaration>, decorators: muskox::Items<Decorator>, super_class:
            Option<Operation>, implements: muskox::Items<TSClassImplements>, super_type_arguments:
            Option<TSTypeParameterInstantiation> }
        SpreadElement, enter_spread_element, leave_spread_element { argument: Value }
        Super, enter_super, leave_super {}
        TSTypeParameterDeclaration, enter_ts_type_parameter_declaration, leave_ts_type_parameter_declaration {
            params: muskox::Items<TSTypeParameter> }
        TSTypeParameter, enter_ts_type_parameter, leave_ts_type_parameter { modifiers: muskox::Items<Token>,
            modifiers_kinds.next: Option<TSTypeParameterModifiers>, name: Identifier, constraint: Option<Type>,
            default: Option<Type> }
        TSTypeParameterInstantiation, enter_ts_type_parameter_instantiation, leave_ts_type_parameter_instantiation {
            params: muskox::Items<Type> }
        TSConditionalType, enter_ts_conditional_type, leave_ts_conditional_type { check_type: ExtendsType,
            extends_type: ExtendsType, true_type: Type, false_type: Type }
        TSFunctionType, enter_ts_function_type, leave_ts_function_type { params: muskox::Items<AnyParameter>,
            type_parameters: Option<TSTypeParameterDeclaration>, return_type: ReturnType }
        TSConstructorType, enter_ts_constructor_type, leave_ts_constructor_type { params:
            muskox::Items<AnyParameter>, type_parameters: Option<TSTypeParameterDeclaration>, is_abstract:
            Option<Token>, return_type: ReturnType }
        TSTypePredicate, enter_ts_type_predicate, leave_ts_type_predicate { parameter_name: PredicateSubject,
            asserts: Option<Token>, type_annotation: Option<Type> }
        TSUnionType, enter_ts_union_type, leave_ts_union_type { types: muskox::Items<UnionMember> }
        TSIntersectionType, enter_ts_intersection_type, leave_ts_intersection_type { types:
            muskox::Items<UnionMember> }
        TSTypeOperator, enter_ts_type_operator, leave_ts_type_operator { operator: Token, operator_kind:
            TSTypeOperatorOperator, type_annotation: UnionMember }
        TSInferType, enter_ts_infer_type, leave_ts_infer_type { type_parameter: TSTypeParameter }
        TSTypeReference, enter_ts_type_reference, leave_ts_type_reference { type_arguments:
            Option<TSTypeParameterInstantiation>, type_name: TypeName }
        TSLiteralType, enter_ts_literal_type, leave_ts_literal_type { literal: TypeValue }
        TSArrayType, enter_ts_array_type, leave_ts_array_type { element_type: PrimaryType }
        TSIndexedAccessType, enter_ts_indexed_access_type, leave_ts_indexed_access_type { object_type: PrimaryType,
            index_type: Type }
        TSTupleType, enter_ts_tuple_type, leave_ts_tuple_type { element_types: muskox::Items<TupleElement> }
        TSTypeLiteral, enter_ts_type_literal, leave_ts_type_literal { members: muskox::Items<TypeMember> }
        TSMappedType, enter_ts_mapped_type, leave_ts_mapped_type { type_annotation: Option<Type>, readonly_sign:
            Option<Token>, readonly_sign_kind: Option<TSMappedTypeReadonlySign>, readonly: Option<Token>,
            optional_sign: Option<Token>, optional_sign_kind: Option<TSMappedTypeOptionalSign>, optional:
            Option<Token>, key: Identifier, constraint: Type, name_type: Option<Type> }
        TSTypeQuery, enter_ts_type_query, leave_ts_type_query { type_arguments:
            Option<TSTypeParameterInstantiation>, expr_name: QueryTarget }
        TSTemplateLiteralType, enter_ts_template_literal_type, leave_ts_template_literal_type { quasis:
            muskox::Items<Token>, quasis_kinds.next: Option<TSTemplateLiteralTypeQuasis>, types: muskox::Items<Type>
            }
        TSParenthesizedType, enter_ts_parenthesized_type, leave_ts_parenthesized_type { type_annotation: Type }
        TSAnyKeyword, enter_ts_any_keyword, leave_ts_any_keyword {}
        TSBigIntKeyword, enter_ts_big_int_keyword, leave_ts_big_int_keyword {}
        TSBooleanKeyword, enter_ts_boolean_keyword, leave_ts_boolean_keyword {}
        TSIntrinsicKeyword, enter_ts_intrinsic_keyword, leave_ts_intrinsic_keyword {}
        TSNeverKeyword, enter_ts_never_keyword, leave_ts_never_keyword {}
        TSNullKeyword, enter_ts_null_keyword, leave_ts_null_keyword {}
        TSNumberKeyword, enter_ts_number_keyword, leave_ts_number_keyword {}
        TSObjectKeyword, enter_ts_object_keyword, leave_ts_object_keyword {}
        TSStringKeyword, enter_ts_string_keyword, leave_ts_string_keyword {}
        TSSymbolKeyword, enter_ts_symbol_keyword, leave_ts_symbol_keyword {}
        TSUndefinedKeyword, enter_ts_undefined_keyword, leave_ts_undefined_keyword {}
        TSUnknownKeyword, enter_ts_unknown_keyword, leave_ts_unknown_keyword {}
        TSVoidKeyword, enter_ts_void_keyword, leave_ts_void_keyword {}
        TSThisType, enter_ts_this_type, leave_ts_this_type {}
        TSQualifiedName, enter_ts_qualified_name, leave_ts_qualified_name { left: EntityName, right: Key }
        TSImportType, enter_ts_import_type, leave_ts_import_type { type_arguments:
            Option<TSTypeParameterInstantiation>, argument: Type, options: Option<ObjectExpression>, qualifier:
            Option<TypeName> }
        TSOptionalType, enter_ts_optional_type, leave_ts_optional_type { type_annotation: Type }
        TSRestType, enter_ts_rest_type, leave_ts_rest_type { type_annotation: TupleElement }
        TSNamedTupleMember, enter_ts_named_tuple_member, leave_ts_named_tuple_member { label: Identifier, optional:
            Option<Token>, element_type: Type }
        TSPropertySignature, enter_ts_property_signature, leave_ts_property_signature { type_annotation:
            Option<Type>, optional: Option<Token>, readonly: Option<Token>, key: Value, computed: Option<Token> }
        TSMethodSignature, enter_ts_method_signature, leave_ts_method_signature { params:
            muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration>, optional: Option<Token>, kind: Option<Token>, kind_kind:
            Option<TSMethodSignatureKind>, key: Value, computed: Option<Token> }
        TSCallSignatureDeclaration, enter_ts_call_signature_declaration, leave_ts_call_signature_declaration {
            params: muskox::Items<AnyParameter>, return_type: Option<ReturnType>, type_parameters:
            Option<TSTypeParameterDeclaration> }
        TSConstructSignatureDeclaration, enter_ts_construct_signature_declaration,
            leave_ts_construct_signature_declaration { params: muskox::Items<AnyParameter>, return_type:
            Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration> }
        TSInstantiationExpression, enter_ts_instantiation_expression, leave_ts_instantiation_expression {
            expression: Operation, type_arguments: TSTypeParameterInstantiation }
        Decorator, enter_decorator, leave_decorator { expression: Primary }
        TSClassImplements, enter_ts_class_implements, leave_ts_class_implements { expression: HeritageName,
            type_arguments: Option<TSTypeParameterInstantiation> }
        TSEmptyBodyFunctionExpression, enter_ts_empty_body_function_expression,
            leave_ts_empty_body_function_expression { params: muskox::Items<AnyParameter>, return_type:
            Option<ReturnType>, type_parameters: Option<TSTypeParameterDeclaration> }
        TSParameterProperty, enter_ts_parameter_property, leave_ts_parameter_property { decorators:
            muskox::Items<Decorator>, modifiers: muskox::Items<Token>, modifiers_kinds.next:
            Option<TSParameterPropertyModifiers>, parameter: FormalParameter }
        TSInterfaceDeclaration, enter_ts_interface_declaration, leave_ts_interface_declaration { type_parameters:
            Option<TSTypeParameterDeclaration>, is_declare: Option<Token>, id: Identifier, extends:
            muskox::Items<TSInterfaceHeritage>, body: TSInterfaceBody }
        TSInterfaceHeritage, enter_ts_interface_heritage, leave_ts_interface_heritage { expression: HeritageName,
            type_arguments: Option<TSTypeParameterInstantiation> }
        TSInterfaceBody, enter_ts_interface_body, leave_ts_interface_body { body: muskox::Items<TypeMember> }
        TSEnumBody, enter_ts_enum_body, leave_ts_enum_body { members: muskox::Items<TSEnumMember> }
        TSEnumMember, enter_ts_enum_member, leave_ts_enum_member { initializer: Option<Value>, id: Value, computed:
            Option<Token> }
        TSModuleBlock, enter_ts_module_block, leave_ts_module_block { body: muskox::Items<Item> }
        TSImportEqualsDeclaration, enter_ts_import_equals_declaration, leave_ts_import_equals_declaration { is_type:
            Option<Token>, id: Identifier, module_reference: ModuleReference }
        TSExternalModuleReference, enter_ts_external_module_reference, leave_ts_external_module_reference {
            expression: Literal }
    }
    kinds! {
        IdentifierName: Name ClassKeyword ExtendsKeyword AsyncKeyword GetKeyword LetKeyword OfKeyword SetKeyword
            StaticKeyword TypeKeyword BreakKeyword CaseKeyword CatchKeyword ConstKeyword ContinueKeyword
            DebuggerKeyword DefaultKeyword DeleteKeyword DoKeyword ElseKeyword EnumKeyword ExportKeyword
            FalseKeyword FinallyKeyword ForKeyword FunctionKeyword IfKeyword ImportKeyword InKeyword
            InstanceofKeyword NewKeyword NullKeyword ReturnKeyword SuperKeyword SwitchKeyword ThisKeyword
            ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword VoidKeyword WhileKeyword WithKeyword
            KeyofKeyword ReadonlyKeyword UniqueKeyword InferKeyword AnyKeyword BigintKeyword BooleanKeyword
            IntrinsicKeyword NeverKeyword NumberKeyword ObjectKeyword StringKeyword SymbolKeyword UndefinedKeyword
            UnknownKeyword GlobalKeyword;
        VariableDeclarationKind: LetKeyword ConstKeyword VarKeyword UsingKeyword;
        TSModuleDeclarationKind: NamespaceKeyword ModuleKeyword;
        AccessorPropertyModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        TSIndexSignatureModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        MethodDefinitionKind: GetKeyword SetKeyword;
        MethodDefinitionModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        PropertyDefinitionModifiers: StaticKeyword AbstractKeyword ReadonlyKeyword DeclareKeyword PrivateKeyword
            ProtectedKeyword PublicKeyword OverrideKeyword;
        LiteralValue: Number String Regex FalseKeyword NullKeyword TrueKeyword;
        PropertyKind: GetKeyword SetKeyword;
        AssignmentExpressionOperator: Equal PlusEqual MinusEqual StarEqual SlashEqual PercentEqual StarStarEqual
            LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual BarEqual CaretEqual
            AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual;
        LogicalExpressionOperator: AmpersandAmpersand BarBar QuestionQuestion;
        BinaryExpressionOperator: Less InKeyword InstanceofKeyword Star StarStar Slash Percent Plus Minus Greater
            LessEqual GreaterEqual EqualEqual BangEqual EqualEqualEqual BangEqualEqual Ampersand Caret Bar LessLess
            GreaterGreater GreaterGreaterGreater;
        UnaryExpressionOperator: DeleteKeyword TypeofKeyword VoidKeyword Bang Plus Minus Tilde;
        UpdateExpressionPrefix: PlusPlus MinusMinus;
        UpdateExpressionPostfix: PlusPlus MinusMinus;
        MetaPropertyMeta: ImportKeyword NewKeyword;
        MetaPropertyProperty: TargetKeyword MetaKeyword;
        TemplateLiteralQuasis: Template TemplateHead TemplateMiddle TemplateTail;
        TSTypeParameterModifiers: ConstKeyword InKeyword OutKeyword;
        TSTypeOperatorOperator: KeyofKeyword ReadonlyKeyword UniqueKeyword;
        TSMappedTypeReadonlySign: Plus Minus;
        TSMappedTypeOptionalSign: Plus Minus;
        TSTemplateLiteralTypeQuasis: TemplateHead TemplateMiddle TemplateTail;
        TSMethodSignatureKind: GetKeyword SetKeyword;
        TSParameterPropertyModifiers: ReadonlyKeyword PrivateKeyword ProtectedKeyword PublicKeyword OverrideKeyword;
        TokenKind: EndOfInput Error Skipped Space LineComment BlockComment HtmlComment HtmlClose Hashbang Name
            PrivateName Number String Template TemplateHead TemplateMiddle TemplateTail Regex Question
            ImpliedSemicolon Less Semicolon Comma Colon ClassKeyword At ExtendsKeyword ImplementsKeyword
            AsyncKeyword GetKeyword LetKeyword OfKeyword SetKeyword StaticKeyword TypeKeyword BreakKeyword
            CaseKeyword CatchKeyword ConstKeyword ContinueKeyword DebuggerKeyword DefaultKeyword DeleteKeyword
            DoKeyword ElseKeyword EnumKeyword ExportKeyword FalseKeyword FinallyKeyword ForKeyword FunctionKeyword
            IfKeyword ImportKeyword InKeyword InstanceofKeyword NewKeyword NullKeyword ReturnKeyword SuperKeyword
            SwitchKeyword ThisKeyword ThrowKeyword TrueKeyword TryKeyword TypeofKeyword VarKeyword VoidKeyword
            WhileKeyword WithKeyword LeftBrace LeftBracket LeftParen RightParen RightBrace AwaitKeyword Equal Bang
            Star AccessorKeyword RightBracket FromKeyword DeferKeyword AsKeyword NamespaceKeyword AssertKeyword
            AbstractKeyword DotDotDot EqualGreater YieldKeyword PlusEqual MinusEqual StarEqual SlashEqual
            PercentEqual StarStarEqual LessLessEqual GreaterGreaterEqual GreaterGreaterGreaterEqual AmpersandEqual
            BarEqual CaretEqual AmpersandAmpersandEqual BarBarEqual QuestionQuestionEqual AmpersandAmpersand BarBar
            QuestionQuestion StarStar Slash Percent Plus Minus Greater LessEqual GreaterEqual EqualEqual BangEqual
            EqualEqualEqual BangEqualEqual Ampersand Caret Bar SatisfiesKeyword LessLess GreaterGreater
            GreaterGreaterGreater Tilde PlusPlus MinusMinus Dot TargetKeyword MetaKeyword QuestionDot OutKeyword
            AssertsKeyword IsKeyword KeyofKeyword ReadonlyKeyword UniqueKeyword InferKeyword AnyKeyword
            BigintKeyword BooleanKeyword IntrinsicKeyword NeverKeyword NumberKeyword ObjectKeyword StringKeyword
            SymbolKeyword UndefinedKeyword UnknownKeyword DeclareKeyword PrivateKeyword ProtectedKeyword
            PublicKeyword OverrideKeyword UsingKeyword InterfaceKeyword ModuleKeyword GlobalKeyword RequireKeyword;
    }
}
