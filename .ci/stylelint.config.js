export default {
  extends: "stylelint-config-standard",
  rules: {
    // The style sheets keep one rule a line, with blank lines only between groups.
    "at-rule-empty-line-before": null,
    "comment-empty-line-before": null,
    "custom-property-empty-line-before": null,
    "declaration-block-single-line-max-declarations": null,
    "declaration-empty-line-before": null,
    "rule-empty-line-before": null,
    // It compares selectors of unrelated components that end in the same tag.
    "no-descending-specificity": null,
  },
};
