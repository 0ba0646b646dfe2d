#include "render/block_textures.hpp"

#include "painter/painter.hpp"
#include "render/gl_api.hpp"

namespace unmoor {

Result<> BlockTextures::check_room(const Content& content) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most);
    if (std::ssize(content.textures()) <= most) return {};
    return fail("this world has {} textures, and the OpenGL driver {} can hold {}", content.textures().size(),
                gl::renderer_name(), most);
}

BlockTextures::BlockTextures(const Content& content, const TexturePack& pack)
    : side_(texture_side), animated_(content, pack) {
    for (const auto& [texture, image] : pack.images) side_ = std::max(side_, image.side);
    for (const auto& [name, picture] : content.pictures()) side_ = std::max(side_, picture.side);
    const auto layers = static_cast<int>(content.textures().size());
    glBindTexture(GL_TEXTURE_2D_ARRAY, array_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side_, side_, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    std::vector<glm::u8vec4> pixels(static_cast<size_t>(side_) * side_);
    for (int layer = 0; layer < layers; ++layer) {
        const auto packed = pack.images.find(static_cast<TextureId>(layer));
        const Image image =
            packed == pack.images.end() ? painted_image(content, static_cast<TextureId>(layer)) : packed->second;
        const int scale = side_ / image.side;
        for (int at = 0; at < std::ssize(pixels); ++at) {
            pixels[at] = image.pixels[at % side_ / scale + at / side_ / scale * image.side];
        }
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, side_, side_, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    gl::is_software_renderer() ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(slant_sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(slant_sampler_, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void BlockTextures::bind(bool textured) const {
    gl::bind_texture(gl::slant_unit, GL_TEXTURE_2D_ARRAY, array_);
    glBindSampler(gl::slant_unit, slant_sampler_);
    gl::bind_texture(0, GL_TEXTURE_2D_ARRAY, array_);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BASE_LEVEL,
                    textured ? 0 : std::countr_zero(static_cast<unsigned>(side_)));
}

void BlockTextures::animate(double seconds) {
    gl::bind_texture(0, GL_TEXTURE_2D_ARRAY, array_);
    animated_.show(seconds, side_);
}

void BlockTextures::set_anisotropy(float samples) {
    if (std::exchange(anisotropy_, samples) == samples || !gl::has_anisotropic_filter()) return;
    glSamplerParameterf(slant_sampler_, GL_TEXTURE_MAX_ANISOTROPY_EXT, std::max(samples, 1.0F));
}

}  // namespace unmoor
