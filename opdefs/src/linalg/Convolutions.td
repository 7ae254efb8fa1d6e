// The named ops that slide a window over an image. A name lists the dimensions of the image and of the filter.
#ifndef LINALG_CONVOLUTIONS_TD
#define LINALG_CONVOLUTIONS_TD

include "linalg/Named.td"

// The attributes of an op whose image has these indices. Each is 1 throughout if it is left out.
class Linalg_Window<string image> {
  defvar steps = OptionalAttr<RankedI64ElementsAttr<[!sub(!size(image), !size(!subst("(", "", image)))]>>;
  dag attributes = (ins steps:$strides, steps:$dilations);
}

class Linalg_ConvolutionOp<string name, string order, string image, string filter, string out>
    : Linalg_ProductOp<name, "convolution", order, image, filter, out, Linalg_Window<image>.attributes>;

multiclass Linalg_BothConvolutions<string name, string order, string image, string filter, string out> {
  def Op : Linalg_ConvolutionOp<name, order, image, filter, out>;
  def QOp : Linalg_QuantizedOp<name # "_q", "convolution", order, image, filter, out, Linalg_Window<image>.attributes>;
}

defvar Linalg_AllPoolings = ["sum", "max", "min", "max_unsigned", "min_unsigned"];

multiclass Linalg_Poolings<string out, string image, string window, list<string> kinds> {
  foreach kind = kinds in {
    defvar function = !cond(!eq(kind, "sum") : "add", !eq(!size(kind), 3) : kind # "_signed", true : kind);
    defvar cast = !if(!gt(!size(kind), 3), "cast_unsigned", "cast_signed");
    def snakeCaseToCamelCase<kind>.ret # Op : Linalg_NamedOp<"pooling_" # out # "_" # kind, "pooling",
        "Combines the elements of each window with the output. The second input gives only the window's shape.",
        Linalg_Loops<out # window, image # ", " # window # " -> " # out, function # "(out, " # cast # "(a))">,
        !foreach(indices, [image, window, out], Linalg_ListType<indices, "i32">.text), Linalg_Window<image>.attributes>;
  }
}

def Linalg_Conv1DOp : Linalg_ProductOp<"conv_1d", "convolution of a vector", "wJ", "(wJ)", "J", "w">;
def Linalg_Conv2DOp : Linalg_ProductOp<"conv_2d", "convolution of a matrix", "hwIJ", "(hI)(wJ)", "IJ", "hw">;
def Linalg_Conv3DOp : Linalg_ProductOp<"conv_3d", "convolution of a volume", "dhwHIJ", "(dH)(hI)(wJ)", "HIJ", "dhw">;

def Linalg_Conv1DNcwFcwOp : Linalg_ConvolutionOp<"conv_1d_ncw_fcw", "nfwCJ", "nC(wJ)", "fCJ", "nfw">;
def Linalg_Conv1DNwcWcfOp : Linalg_ConvolutionOp<"conv_1d_nwc_wcf", "nwfJC", "n(wJ)C", "JCf", "nwf">;
defm Linalg_Conv2DNchwFchw : Linalg_BothConvolutions<"conv_2d_nchw_fchw", "nfhwCIJ", "nC(hI)(wJ)", "fCIJ", "nfhw">;
def Linalg_Conv2DNgchwFgchwOp
    : Linalg_ConvolutionOp<"conv_2d_ngchw_fgchw", "ngfhwCIJ", "ngC(hI)(wJ)", "fgCIJ", "ngfhw">;
defm Linalg_Conv2DNgchwGfchw
    : Linalg_BothConvolutions<"conv_2d_ngchw_gfchw", "ngfhwCIJ", "ngC(hI)(wJ)", "gfCIJ", "ngfhw">;
defm Linalg_Conv2DNhwcFhwc : Linalg_BothConvolutions<"conv_2d_nhwc_fhwc", "nhwfIJC", "n(hI)(wJ)C", "fIJC", "nhwf">;
defm Linalg_Conv2DNhwcHwcf : Linalg_BothConvolutions<"conv_2d_nhwc_hwcf", "nhwfIJC", "n(hI)(wJ)C", "IJCf", "nhwf">;
defm Linalg_Conv2DNhwgcGfhwc
    : Linalg_BothConvolutions<"conv_2d_nhwgc_gfhwc", "nhwgfIJC", "n(hI)(wJ)gC", "gfIJC", "nhwgf">;
def Linalg_Conv3DNcdhwFcdhwOp
    : Linalg_ConvolutionOp<"conv_3d_ncdhw_fcdhw", "nfdhwCHIJ", "nC(dH)(hI)(wJ)", "fCHIJ", "nfdhw">;
defm Linalg_Conv3DNdhwcDhwcf
    : Linalg_BothConvolutions<"conv_3d_ndhwc_dhwcf", "ndhwfHIJC", "n(dH)(hI)(wJ)C", "HIJCf", "ndhwf">;

def Linalg_DepthwiseConv1DNcwCwOp : Linalg_ConvolutionOp<"depthwise_conv_1d_ncw_cw", "nwcJ", "nc(wJ)", "cJ", "ncw">;
def Linalg_DepthwiseConv1DNwcWcOp : Linalg_ConvolutionOp<"depthwise_conv_1d_nwc_wc", "nwcJ", "n(wJ)c", "Jc", "nwc">;
def Linalg_DepthwiseConv1DNwcWcmOp
    : Linalg_ConvolutionOp<"depthwise_conv_1d_nwc_wcm", "nwcmJ", "n(wJ)c", "Jcm", "nwcm">;
def Linalg_DepthwiseConv2DNchwChwOp
    : Linalg_ConvolutionOp<"depthwise_conv_2d_nchw_chw", "nhwcIJ", "nc(hI)(wJ)", "cIJ", "nchw">;
defm Linalg_DepthwiseConv2DNhwcHwc
    : Linalg_BothConvolutions<"depthwise_conv_2d_nhwc_hwc", "nhwcIJ", "n(hI)(wJ)c", "IJc", "nhwc">;
defm Linalg_DepthwiseConv2DNhwcHwcm
    : Linalg_BothConvolutions<"depthwise_conv_2d_nhwc_hwcm", "nhwcmIJ", "n(hI)(wJ)c", "IJcm", "nhwcm">;
def Linalg_DepthwiseConv3DNcdhwCdhwOp
    : Linalg_ConvolutionOp<"depthwise_conv_3d_ncdhw_cdhw", "ndhwHIJc", "nc(dH)(hI)(wJ)", "cHIJ", "ncdhw">;
def Linalg_DepthwiseConv3DNdhwcDhwcOp
    : Linalg_ConvolutionOp<"depthwise_conv_3d_ndhwc_dhwc", "ndhwHIJc", "n(dH)(hI)(wJ)c", "HIJc", "ndhwc">;
def Linalg_DepthwiseConv3DNdhwcDhwcmOp
    : Linalg_ConvolutionOp<"depthwise_conv_3d_ndhwc_dhwcm", "ndhwmHIJc", "n(dH)(hI)(wJ)c", "HIJcm", "ndhwcm">;

defm Linalg_PoolingNcw : Linalg_Poolings<"ncw", "nc(wJ)", "J", ["sum", "max"]>;
defm Linalg_PoolingNwc : Linalg_Poolings<"nwc", "n(wJ)c", "J", Linalg_AllPoolings>;
defm Linalg_PoolingNchw : Linalg_Poolings<"nchw", "nc(hI)(wJ)", "IJ", ["sum", "max"]>;
defm Linalg_PoolingNhwc : Linalg_Poolings<"nhwc", "n(hI)(wJ)c", "IJ", Linalg_AllPoolings>;
defm Linalg_PoolingNdhwc : Linalg_Poolings<"ndhwc", "n(dH)(hI)(wJ)c", "HIJ", ["sum", "max", "min"]>;

#endif
