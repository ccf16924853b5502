"""All of Cutline's mathematics, in NumPy alone. Read the files in this order.

rates        every formula on the four counts
confusion    the four counts at one threshold
counting     the four counts at every threshold
sweep        what can be read off those counts
auc          the area under the ROC curve, and DeLong's error
intervals    for a share, on the logit scale, and for a difference
bootstrap    intervals by redrawing the cases
costs        the cheapest threshold, and the convex hull that holds it
groups       the same counts, within each group
reliability  how well scores serve as probabilities
"""
