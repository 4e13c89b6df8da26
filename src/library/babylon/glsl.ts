// Babylon would ask a server for any include that has not been imported.
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragment.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragmentDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertexDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/fogFragmentDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/fogVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/fogVertexDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/helperFunctions.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthFragment.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthVertex.js';
import { fragmentShader, vertexShader } from '../overlay/index.js';

export const glsl = {
  vertexSource: vertexShader({
    head: /* glsl */ `
      precision highp float;
      attribute vec3 position;
      uniform mat4 world;
      uniform mat4 view;
      uniform mat4 projection;
      #include<clipPlaneVertexDeclaration>
      #include<fogVertexDeclaration>
      #include<logDepthDeclaration>`,
    start: /* glsl */ `
      vec4 worldPos = world * vec4(position, 1.0);
      #include<clipPlaneVertex>
      #include<fogVertex>
      vec3 seen = (view * worldPos).xyz;`,
    end: '#include<logDepthVertex>',
  }),
  fragmentSource: fragmentShader({
    head: /* glsl */ `
      precision highp float;
      uniform float visibility;
      #include<clipPlaneFragmentDeclaration>
      #include<fogFragmentDeclaration>
      #include<logDepthDeclaration>
      #include<helperFunctions>`,
    start: '#include<clipPlaneFragment>',
    end: /* glsl */ `
      vec3 dimGround = vec3(0.3);
      #ifdef FOG
        float clearness = CalcFogFactor();
        paint.rgb = mix(vFogColor * paint.a, paint.rgb, clearness);
        dimGround = mix(vFogColor, dimGround, clearness);
      #endif
      #ifdef IMAGEPROCESSINGPOSTPROCESS
        // Blending in linear light brightens what is faint. This comes out as in sRGB on dim ground, and near it on any.
        float clear = 1.0 - paint.a;
        paint.rgb = saturate(toLinearSpace(paint.rgb + clear * dimGround) - clear * toLinearSpace(dimGround));
      #endif
      gl_FragColor = paint * visibility;
      #include<logDepthFragment>`,
  }),
};
