"""What a model of video adds to its card. The web process may read it."""

from dataclasses import dataclass

from ml.video.sampling import Sampling


@dataclass(frozen=True)
class StreamRecipe:
    """How the two X3D networks are built and trained."""

    along_time: bool  # one pass gives features for every sample; otherwise each clip gets one answer, as in the paper
    width_factor: float  # these three are X3D's own
    depth_factor: float
    bottleneck_factor: float
    height: int  # of the pictures that a network sees
    width: int
    clip: int  # samples
    batch: int  # clips in each update
    epochs: int  # passes over the key frames
    learning_rate: float
    weight_decay: float


@dataclass(frozen=True)
class VideoCard:
    sampling: Sampling
    streams: StreamRecipe
    pretrained: bool  # started from Kinetics weights
    key_frames: int  # that the streams were trained on
    samples_per_step: int  # of the sequence models
    channels: dict[str, int]  # what each sequence model reads
    kinematics: list[str]  # the inputs that it also uses where a case has them, such as "left position"
