"""Parameters of the catalog's estimators whose text is never a path, a name to look up or a format.

Before adding one, read what each estimator that has it does with a text value.
"""

_NAMES = """
    C Cs U_init V_init accept_sparse activation add_indicator affinity algorithm allow_minority
    allow_single_cluster alpha alpha_1 alpha_2 alpha_H alpha_W alpha_init alpha_per_target alphas
    alternate_sign analyzer angle assign_labels assume_centered atol average bandwidth base_estimator
    batch_size beta_1 beta_2 beta_loss bin_seeding binarize binary bisecting_strategy block_size bootstrap
    bootstrap_features branches branching_factor breadth_first break_ties cache_size categorical_encoder
    categorical_features categories ccp_alpha check_inverse class_prior class_weight classes
    clip cluster_all cluster_balance_threshold cluster_method cluster_selection_epsilon
    cluster_selection_method code_init code_size coef0 columns compute_distances compute_full_tree
    compute_inverse_components compute_labels compute_score connectivity constant contamination
    convergence_iter copy copy_X copy_X_train copy_x covariance covariance_estimator covariance_prior
    covariance_type criterion cv damping decision_function_shape decode_error degree
    degrees_of_freedom_prior dense_output density density_exponent dict_init dictionary direction
    dissimilarity distance_threshold doc_topic_prior documents drop dual early_exaggeration early_stopping
    edited_nearest_neighbours eigen_solver eigen_tol encode encoded_missing_value enet_tol enn ensemble eps
    epsilon error_on_new estimator estimators eta0 evaluate_every extrapolation feature_name_combiner
    feature_names_out feature_range features fill_value final_estimator fit_algorithm fit_intercept
    fit_inverse_transform fit_path fit_prior flatten_transform force_alpha force_int_remainder_cols
    forget_factor fresh_restarts fresh_restarts_max_iter fun fun_args gamma gcv_mode handle_missing
    handle_unknown hessian_tol hidden_layer_sizes ignore_implicit_zeros imputation_order include_bias
    increasing init init_params init_size initial_strategy input_type interaction_cst interaction_only
    intercept_scaling iterated_power jitter k k_best k_neighbors keep_empty_features kernel kernel_params
    kind kind_sel kmeans_estimator knots l1_ratio l1_ratios l2_regularization lambda_1 lambda_2 lambda_init
    leaf_size learning_decay learning_method learning_offset learning_rate learning_rate_init link linkage
    loss lowercase m_neighbors max_bins max_categories max_cluster_size max_correlation max_depth max_df
    max_doc_update_iter max_eps max_features max_fun max_information max_iter max_iter_predict
    max_leaf_nodes max_n_alphas max_no_improvement max_patches max_samples max_skips max_subpopulation
    max_trials max_value mean_change_tol mean_precision_prior mean_prior means_init method metric metric_mds
    metric_params min_bin_freq min_categories min_cluster_size min_df min_features_to_select min_frequency
    min_grad_norm min_impurity_decrease min_samples min_samples_leaf min_samples_split min_value
    min_weight_fraction_leaf mini_batch missing_values mode modified_tol momentum monotonic_cst multi_class
    n_alphas n_best n_bins n_categories n_clusters n_components n_estimators n_features n_features_to_select
    n_init n_iter n_iter_no_change n_iter_without_progress n_jobs n_knots n_nearest_features n_neighbors
    n_neighbors_ver3 n_nonzero_coefs n_oversamples n_quantiles n_refinements n_restarts_optimizer n_seeds_S
    n_subsamples n_svd_vecs n_targets neg_label neighbors_algorithm nesterovs_momentum ngram_range
    noise_variance noise_variance_init norm norm_order normalize_y normalized_stress novelty nu oob_score
    optimizer order out_of_bounds out_step outlier_label output_distribution p param passthrough patch_size
    path_method penalty percentile perp_tol perplexity pos_label positive positive_code positive_dict power
    power_iteration_normalizer power_t precisions_init precompute predecessor_correction preference prefit
    priors probability quantile quantile_method quantile_range r radius random_state reassignment_ratio
    refit reg reg_covar reg_param regressor remainder remove_zero_eig replacement residual_threshold
    ridge_alpha rotation rtol sample_interval sample_posterior sample_steps sampler
    sampling_strategy scale score_func scoring seeds selection separator shrink_threshold shrinkage
    shrinking shuffle skewedness skip_complete smooth smooth_idf smote solver sort sparse sparse_output
    sparse_threshold split_sign splitter standardize step stop_n_inliers stop_probability
    stop_score stop_words store_centers store_covariance store_cv_results store_cv_values store_precision
    strategy strip_accents sublinear_tf subsample support_fraction svd_method svd_solver svm_estimator
    target_type task threshold threshold_cleaning threshold_lambda thresholds token_pattern tol tomek
    topic_word_prior total_samples transform_algorithm transform_alpha transform_max_iter
    transform_n_nonzero_coefs transformer transformer_list transformer_weights transformers unit_variance
    unknown_value use_idf use_legacy_attributes validate validation_fraction var_smoothing verbose
    verbose_interval version vocabulary voting w_init warm_start weight_concentration_prior
    weight_concentration_prior_type weights weights_init whiten whiten_solver with_centering with_mean
    with_scaling with_std xi y_max y_min
"""
HARMLESS = frozenset(_NAMES.split())
