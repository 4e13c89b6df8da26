import { fragmentShader, vertexShader } from '../overlay/index.js';

export const glsl = {
  vertexShader: vertexShader({
    head: /* glsl */ `
      #include <common>
      #include <clipping_planes_pars_vertex>
      #include <fog_pars_vertex>
      #include <logdepthbuf_pars_vertex>
      #define view viewMatrix
      #define projection projectionMatrix`,
    start: /* glsl */ `
      vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
      #include <clipping_planes_vertex>
      #include <fog_vertex>
      vec3 seen = mvPosition.xyz;`,
    end: '#include <logdepthbuf_vertex>',
  }),
  fragmentShader: fragmentShader({
    head: /* glsl */ `
      #include <common>
      #include <clipping_planes_pars_fragment>
      #include <fog_pars_fragment>
      #include <logdepthbuf_pars_fragment>`,
    start: '#include <clipping_planes_fragment>',
    end: /* glsl */ `
      // The includes take a colour in linear light that is not premultiplied.
      gl_FragColor = sRGBTransferEOTF(vec4(paint.rgb / max(paint.a, 1e-4), paint.a));
      #include <tonemapping_fragment>
      #include <colorspace_fragment>
      #include <fog_fragment>
      gl_FragColor.rgb *= paint.a;
      #include <logdepthbuf_fragment>`,
  }),
};
