openapi: 3.0.3
info:
  title: Maneuvra
  version: '1'
  description: Cases, recordings, timelines and feedback. Times are in seconds, and
    lengths in metres.
paths:
  /api/v1/assessments/:
    get:
      operationId: assessments_list
      description: 'What is rated: one person''s time in a case or a range, by one
        version of a rubric. With its ratings.'
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: person
        schema:
          type: string
          format: uuid
      - in: query
        name: state
        schema:
          type: string
          enum:
          - draft
          - hidden
          - rated
        description: |-
          With a draft of yours; with ratings hidden from you; with a rating by you or of you.

          * `draft` - draft
          * `hidden` - hidden
          * `rated` - rated
      tags:
      - assessments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAssessmentList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: assessments_create
      description: Finds the assessment to rate, or makes it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - assessments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAssessmentRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewAssessmentRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewAssessmentRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assessment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/assessments/{id}/:
    get:
      operationId: assessments_retrieve
      description: 'What is rated: one person''s time in a case or a range, by one
        version of a rubric. With its ratings.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - assessments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assessment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/assessments/{id}/draft/:
    put:
      operationId: assessments_draft_update
      description: Keeps or discards your unfinished rating, which nobody else sees.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - assessments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RatingDraftRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RatingDraftRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RatingDraftRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: assessments_draft_destroy
      description: Keeps or discards your unfinished rating, which nobody else sees.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - assessments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/assessments/reveal/:
    post:
      operationId: assessments_reveal_create
      description: Shows you others' scores without your own. You can then never rate
        those assessments.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - assessments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevealRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RevealRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RevealRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/audit/:
    get:
      operationId: audit_list
      description: The organization's audit log, newest first, for admins.
      parameters:
      - in: query
        name: about
        schema:
          type: string
          format: uuid
        description: The id of a case, or else of anything that is a subject.
      - in: query
        name: action
        schema:
          type: string
          x-spec-enum-id: 0ce9dca2df5b374c
          enum:
          - changed
          - changed_access
          - created
          - deleted
          - downloaded
          - listed
          - ran_command
          - signed_in
          - signed_out
          - viewed
          - watched
        description: |-
          * `listed` - Listed
          * `viewed` - Viewed
          * `watched` - Watched
          * `downloaded` - Downloaded
          * `created` - Created
          * `changed` - Changed
          * `deleted` - Deleted
          * `signed_in` - Signed In
          * `signed_out` - Signed Out
          * `changed_access` - Changed Access
          * `ran_command` - Ran Command
      - in: query
        name: address
        schema:
          type: string
      - in: query
        name: before
        schema:
          type: string
          format: date-time
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: member
        schema:
          type: string
          format: uuid
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: outcome
        schema:
          type: string
          x-spec-enum-id: 6da5e31458f0fdfd
          enum:
          - begun
          - done
          - failed
          - refused
        description: |-
          * `done` - Done
          * `refused` - Refused
          * `failed` - Failed
          * `begun` - Begun
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: token
        schema:
          type: string
          format: uuid
      tags:
      - audit
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEntryList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/audit/export/:
    get:
      operationId: audit_export_retrieve
      description: Every entry that the filters find, as CSV.
      parameters:
      - in: query
        name: about
        schema:
          type: string
          format: uuid
        description: The id of a case, or else of anything that is a subject.
      - in: query
        name: action
        schema:
          type: string
          x-spec-enum-id: 0ce9dca2df5b374c
          enum:
          - changed
          - changed_access
          - created
          - deleted
          - downloaded
          - listed
          - ran_command
          - signed_in
          - signed_out
          - viewed
          - watched
        description: |-
          * `listed` - Listed
          * `viewed` - Viewed
          * `watched` - Watched
          * `downloaded` - Downloaded
          * `created` - Created
          * `changed` - Changed
          * `deleted` - Deleted
          * `signed_in` - Signed In
          * `signed_out` - Signed Out
          * `changed_access` - Changed Access
          * `ran_command` - Ran Command
      - in: query
        name: address
        schema:
          type: string
      - in: query
        name: before
        schema:
          type: string
          format: date-time
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: member
        schema:
          type: string
          format: uuid
      - in: query
        name: outcome
        schema:
          type: string
          x-spec-enum-id: 6da5e31458f0fdfd
          enum:
          - begun
          - done
          - failed
          - refused
        description: |-
          * `done` - Done
          * `refused` - Refused
          * `failed` - Failed
          * `begun` - Begun
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: token
        schema:
          type: string
          format: uuid
      tags:
      - audit
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cameras/:
    get:
      operationId: cameras_list
      description: The cameras of rooms, for admins.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: room
        schema:
          type: string
          format: uuid
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCameraList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: cameras_create
      description: The cameras of rooms, for admins.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - cameras
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CameraRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CameraRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CameraRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Camera'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cameras/{id}/:
    get:
      operationId: cameras_retrieve
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Camera'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: cameras_update
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CameraRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CameraRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CameraRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Camera'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: cameras_partial_update
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCameraRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCameraRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCameraRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Camera'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: cameras_destroy
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cameras/{id}/calibration/:
    post:
      operationId: cameras_calibration_create
      description: Calibrates the camera, and has its cases tracked again. A refusal
        names the likely cause.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalibratingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CalibratingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CalibratingRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CameraCalibration'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cameras/{id}/lens/:
    delete:
      operationId: cameras_lens_destroy
      description: Forgets an imported lens. Clicked points are fitted again without
        it.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cameras/{id}/still/:
    get:
      operationId: cameras_still_retrieve
      description: 'A picture to calibrate on: the uploaded one, or else the first
        frame of the camera''s newest video.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: cameras_still_update
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PictureRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Camera'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: cameras_still_destroy
      description: The cameras of rooms, for admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cameras
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/:
    get:
      operationId: cases_list
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: query
        name: created_before
        schema:
          type: string
          format: date-time
      - in: query
        name: created_from
        schema:
          type: string
          format: date-time
      - in: query
        name: date_from
        schema:
          type: string
          format: date
      - in: query
        name: date_to
        schema:
          type: string
          format: date
      - in: query
        name: external_id
        schema:
          type: string
        description: Exactly this one.
      - in: query
        name: ids
        schema:
          type: array
          items:
            type: string
            format: uuid
        description: With commas between.
        explode: false
        style: form
      - in: query
        name: is_reference
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: participant
        schema:
          type: string
          format: uuid
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
      - in: query
        name: room
        schema:
          type: string
          format: uuid
      - in: query
        name: search
        schema:
          type: string
        description: Words of the title, external id, procedure, people, tags, or
          a file name that you may see.
      - in: query
        name: status
        schema:
          type: string
          enum:
          - attention
          - empty
          - processing
          - ready
        description: |-
          * `empty` - empty
          * `processing` - processing
          * `ready` - ready
          * `attention` - attention
      - in: query
        name: tag
        schema:
          type: string
      - in: query
        name: unassigned
        schema:
          type: boolean
        description: Without a procedure, or without participants.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCaseList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: cases_create
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CaseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CaseRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/:
    get:
      operationId: cases_retrieve
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: cases_update
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CaseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CaseRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: cases_partial_update
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCaseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCaseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCaseRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Case'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: cases_destroy
      description: Cases, newest first. Deleting one deletes its recordings and results.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/compare/:
    get:
      operationId: cases_compare_retrieve
      description: 'One of a person''s maneuvers beside a reference case''s: how to
        keep them in step, and where time was lost.'
      parameters:
      - in: query
        name: at
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        description: A time in the occurrence. By default the label's longest.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: label
        schema:
          type: string
          minLength: 1
        description: By default, the first advice's.
      - in: query
        name: person
        schema:
          type: string
          format: uuid
        description: By default you, or else the first who operated.
      - in: query
        name: reference
        schema:
          type: string
          format: uuid
        description: A case in `examples`. By default a typical one.
      - in: query
        name: reference_at
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        description: A time in that case's occurrence.
      - in: query
        name: reference_person
        schema:
          type: string
          format: uuid
        description: Where several operated in that case.
      - in: query
        name: track
        schema:
          type: string
          format: uuid
        description: The phase track, instead of the one that is advised on.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SideBySide'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/completion/:
    get:
      operationId: cases_completion_retrieve
      description: Whether its sender has called the case complete, and whether all
        its results are there.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Completion'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: cases_completion_create
      description: Calls the case complete. The event case.finished follows once,
        when all work on it has ended.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeclarationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DeclarationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DeclarationRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Completion'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: cases_completion_destroy
      description: Takes that back, so that no event follows until the case is called
        complete again.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/export/csv/:
    get:
      operationId: cases_export_csv_retrieve
      description: Its segments and figures, one in a row.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/export/fhir/:
    get:
      operationId: cases_export_fhir_retrieve
      description: 'A FHIR R4 bundle for the patient''s record: a Procedure, and Observations
        of its phases. It has no scores.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: patient
        schema:
          type: string
          minLength: 1
          pattern: ^[A-Za-z0-9.-]{1,64}$
        description: The id of the Patient on your FHIR server. It is not stored.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/fhir+json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/export/json/:
    get:
      operationId: cases_export_json_retrieve
      description: All that you may see of the case, but for its signals and pictures.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseExport'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/feedback/:
    get:
      operationId: cases_feedback_retrieve
      description: 'For each person who operated: their metrics, what to work on,
        what went well and each phase''s time.'
      parameters:
      - in: query
        name: brief
        schema:
          type: boolean
          default: false
        description: Leaves each occurrence's `hands` empty.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feedback'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/operators/:
    get:
      operationId: cases_operators_retrieve
      description: Who operated when. With no ranges set, a lone participant has all
        of the time.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Operators'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: cases_operators_update
      description: Who operated when. With no ranges set, a lone participant has all
        of the time.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OperatorsRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/OperatorsRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/OperatorsRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Operators'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/operators/mine/:
    put:
      operationId: cases_operators_mine_update
      description: Replaces the caller's own ranges, and nobody else's. Time that
        another participant has stays theirs.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OwnTimeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/OwnTimeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/OwnTimeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MarkedTime'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/recognition/:
    get:
      operationId: cases_recognition_retrieve
      description: For each track, the model behind its timeline, or why it has none.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recognition'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/report/:
    get:
      operationId: cases_report_retrieve
      description: One person's advice, key figures beside the reference, and ratings.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: person
        schema:
          type: string
          format: uuid
        description: By default, you or else the first who operated.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/:
    get:
      operationId: cases_room_retrieve
      description: 'For faculty and admins: the plan, the staff and their figures,
        or what is missing.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseRoom'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/boxes/:
    get:
      operationId: cases_room_boxes_retrieve
      description: 'For admins: where each person is in each camera''s picture.'
      parameters:
      - in: query
        name: end
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: start
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffBoxes'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/edits/:
    post:
      operationId: cases_room_edits_create
      description: Merges tracks, splits one, or names one by its role. The figures
        follow.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrackEditRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TrackEditRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TrackEditRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseRoom'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/heat/:
    get:
      operationId: cases_room_heat_retrieve
      description: The seconds spent on each square of the floor.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: person
        schema:
          type: integer
        description: By default, everyone.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeatMap'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/tracks/:
    get:
      operationId: cases_room_tracks_retrieve
      description: Where each person was from `start` to `end`, in metres.
      parameters:
      - in: query
        name: end
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: start
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trails'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/room/undo/:
    post:
      operationId: cases_room_undo_create
      description: Takes back an edit.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/UndoRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/UndoRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseRoom'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/signals/:
    get:
      operationId: cases_signals_retrieve
      description: Speed, grip and position of each instrument at about `points` moments,
        with the peaks kept.
      parameters:
      - in: query
        name: end
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: points
        schema:
          type: integer
          maximum: 20000
          minimum: 10
          default: 2000
      - in: query
        name: recording
        schema:
          type: array
          items:
            type: string
            format: uuid
          maxItems: 9999
        description: Only these of the case's.
      - in: query
        name: start
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          default: 0.0
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Signals'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/steadiness/:
    get:
      operationId: cases_steadiness_retrieve
      description: One instrument's tremor in one person's time, and how it compares.
        By default, your own dominant hand's.
      parameters:
      - in: query
        name: end
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: person
        schema:
          type: string
          format: uuid
      - in: query
        name: side
        schema:
          enum:
          - left
          - right
          - single
          type: string
          x-spec-enum-id: af26f74cc06d5d16
          minLength: 1
        description: |-
          * `left` - left
          * `right` - right
          * `single` - single
      - in: query
        name: start
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        description: With `end`, a range to measure in place of the whole case.
      - in: query
        name: stream
        schema:
          type: string
          minLength: 1
          maxLength: 100
      - in: query
        name: task
        schema:
          enum:
          - holding
          - moving
          type: string
          x-spec-enum-id: 9ee65b208e55a18a
          minLength: 1
        description: |-
          Of the range. Without it, the motion decides.

          * `holding` - holding
          * `moving` - moving
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseSteadiness'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: cases_steadiness_partial_update
      description: Sets the case's condition, or corrects whether an instrument was
        holding still or moving.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedExerciseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedExerciseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedExerciseRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseSteadiness'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/video/:
    get:
      operationId: cases_video_retrieve
      description: 'For each video stream: its key frames, activity, signal loss and
        tool use, or why they are missing.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CaseVideo'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/video/boxes/:
    get:
      operationId: cases_video_boxes_retrieve
      description: The tools' boxes at each sample, as shares of the frame that is
        played.
      parameters:
      - in: query
        name: end
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        description: At most, and by default, 120 seconds after the start.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: start
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          default: 0.0
      - in: query
        name: stream
        schema:
          type: string
          minLength: 1
        description: By default, the main one.
      - in: query
        name: v
        schema:
          type: string
          minLength: 1
        description: The stream's `version`, so that each has an address of its own.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Boxes'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/{id}/video/picture/:
    get:
      operationId: cases_video_picture_retrieve
      description: A small picture of that moment, for those who may watch the video.
        Show it at the stream's `aspect`.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: stream
        schema:
          type: string
          minLength: 1
        description: By default, the main one.
      - in: query
        name: time
        schema:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          default: 0.0
      - in: query
        name: v
        schema:
          type: string
          minLength: 1
        description: The stream's `version`, so that each has an address of its own.
      tags:
      - cases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cases/edit/:
    post:
      operationId: cases_edit_create
      description: 'Makes one change to many cases: to all of them or, if any is refused,
        to none.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - cases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CaseEditRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CaseEditRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CaseEditRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CasesEdited'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/changes/:
    get:
      operationId: changes_retrieve
      description: The cases that changed or went, in that order. A change to a case's
        recordings or results counts too.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 500
        description: From the answer before.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 100
      - in: query
        name: since
        schema:
          type: string
          format: date-time
        description: Where to start, for one who has no cursor.
      tags:
      - changes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changes'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cohort/:
    get:
      operationId: cohort_retrieve
      description: Every trainee's standing in one procedure, what they are stuck
        on, and when they last practised.
      parameters:
      - in: query
        name: metric
        schema:
          enum:
          - duration_s
          - repeated_attempts
          - pause_share
          - both_hands_share
          - path_length_m
          - movements
          - wrist_rotation_rad
          - grip_actions
          - sparc
          type: string
          x-spec-enum-id: 21f18f2a92477927
          default: duration_s
          minLength: 1
        description: |-
          What `cells` hold.

          * `duration_s` - duration_s
          * `repeated_attempts` - repeated_attempts
          * `pause_share` - pause_share
          * `both_hands_share` - both_hands_share
          * `path_length_m` - path_length_m
          * `movements` - movements
          * `wrist_rotation_rad` - wrist_rotation_rad
          * `grip_actions` - grip_actions
          * `sparc` - sparc
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
        description: By default, the latest case's.
      - in: query
        name: simulated
        schema:
          type: boolean
          nullable: true
        description: Which to show, where a procedure has simulated and real cases.
      tags:
      - cohort
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cohort'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/cohort/export/:
    get:
      operationId: cohort_export_retrieve
      description: The cohort as CSV, with a row for each trainee, step and measure.
      parameters:
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
        description: By default, the latest case's.
      - in: query
        name: simulated
        schema:
          type: boolean
          nullable: true
        description: Which to show, where a procedure has simulated and real cases.
      tags:
      - cohort
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/comments/:
    get:
      operationId: comments_list
      description: Comments and replies, oldest first, for faculty and those whose
        case it is. An admin may delete any.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - comments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCommentList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: comments_create
      description: Comments and replies, oldest first, for faculty and those whose
        case it is. An admin may delete any.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - comments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommentRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CommentRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CommentRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/comments/{id}/:
    get:
      operationId: comments_retrieve
      description: Comments and replies, oldest first, for faculty and those whose
        case it is. An admin may delete any.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - comments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: comments_partial_update
      description: Comments and replies, oldest first, for faculty and those whose
        case it is. An admin may delete any.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - comments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCommentTextRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCommentTextRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCommentTextRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: comments_destroy
      description: Comments and replies, oldest first, for faculty and those whose
        case it is. An admin may delete any.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - comments
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/deliveries/:
    get:
      operationId: deliveries_list
      description: The webhooks' log of the last 30 days, newest first. For admins.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: event
        schema:
          type: string
          x-spec-enum-id: ec13c61cae7afbbe
          enum:
          - case.created
          - case.deleted
          - case.finished
          - case.updated
          - webhook.test
        description: |-
          * `case.created` - Created
          * `case.updated` - Updated
          * `case.deleted` - Deleted
          * `case.finished` - Finished
          * `webhook.test` - Test
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: status
        schema:
          type: string
          x-spec-enum-id: 99733768b07b9048
          enum:
          - delivered
          - failed
          - pending
        description: |-
          * `pending` - Pending
          * `delivered` - Delivered
          * `failed` - Failed
      - in: query
        name: webhook
        schema:
          type: string
          format: uuid
      tags:
      - deliveries
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliveryList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/deliveries/{id}/:
    get:
      operationId: deliveries_retrieve
      description: The webhooks' log of the last 30 days, newest first. For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - deliveries
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/deliveries/{id}/redeliver/:
    post:
      operationId: deliveries_redeliver_create
      description: Sends it again now, with the same id and body.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - deliveries
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/:
    get:
      operationId: detectors_list
      description: Tool detectors and their cards, newest first.
      parameters:
      - in: query
        name: is_active
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDetectorList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: detectors_create
      description: Trains a new version. It becomes active, unless `held_back` says
        why, and the videos are scanned again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - detectors
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DetectorTrainingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/:
    get:
      operationId: detectors_retrieve
      description: Tool detectors and their cards, newest first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Detector'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/activate/:
    post:
      operationId: detectors_activate_create
      description: Puts it in the active version's place, which is also how to roll
        back. The cases are analysed again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Detector'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/deactivate/:
    post:
      operationId: detectors_deactivate_create
      description: Switches it off. The cases lose its results, but for timelines
        that a person has approved.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Detector'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/export/:
    get:
      operationId: detectors_export_retrieve
      description: Its card and weights as a zip, which names no case and nobody.
        For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/reanalysis/:
    get:
      operationId: detectors_reanalysis_retrieve
      description: How far it is through the procedure's cases. A POST takes them
        up again. For staff.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reanalysis'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: detectors_reanalysis_create
      description: How far it is through the procedure's cases. A POST takes them
        up again. For staff.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reanalysis'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/{id}/report/:
    get:
      operationId: detectors_report_retrieve
      description: Its score for each tool, and how it compared with the version before
        it. For staff.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - detectors
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DetectorReport'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/detectors/import/:
    post:
      operationId: detectors_import_create
      description: Imports an archive as a new version. The job checks its weights.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - detectors
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DetectorImportRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/:
    get:
      operationId: drafts_list
      description: The editor's copy of one track of one case, shared by faculty and
        admins. A POST gives it, made if need be.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - in: query
        name: has_changes
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: track
        schema:
          type: string
          format: uuid
      tags:
      - drafts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTimelineDraftList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: drafts_create
      description: The editor's copy of one track of one case, shared by faculty and
        admins. A POST gives it, made if need be.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TimelineDraftRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TimelineDraftRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TimelineDraftRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TimelineDraft'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/:
    get:
      operationId: drafts_retrieve
      description: The editor's copy of one track of one case, shared by faculty and
        admins. A POST gives it, made if need be.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - drafts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TimelineDraft'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/approve/:
    post:
      operationId: drafts_approve_create
      description: Makes it the current, approved timeline, and says what is left.
        409 if it changed since `revision`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Backlog'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/edits/:
    post:
      operationId: drafts_edits_create
      description: Saves edits, in order. Where someone else changed the same time
        first, yours is kept as a collision.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EditsRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/EditsRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EditsRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DraftNews'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/preview/:
    get:
      operationId: drafts_preview_list
      description: The segments that restoring a revision would give.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: revision
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        required: true
      tags:
      - drafts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/DraftSegment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/restart/:
    post:
      operationId: drafts_restart_create
      description: Replaces its segments with a timeline's, or with none, as a new
        revision.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartAgainRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/StartAgainRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/StartAgainRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TimelineDraft'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/restore/:
    post:
      operationId: drafts_restore_create
      description: Brings back a revision, as a new one.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RevisionNumberRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TimelineDraft'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/revisions/:
    get:
      operationId: drafts_revisions_list
      description: Newest first. One person's edits of one minute are listed as their
        last.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - drafts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRevisionList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/drafts/{id}/segments/:
    get:
      operationId: drafts_segments_retrieve
      description: Its segments, or the changes to them since a revision.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: since
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: The revision that you hold, so that only changes to it are sent.
      tags:
      - drafts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DraftNews'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/generalised-tremor-models/:
    get:
      operationId: generalised_tremor_models_list
      description: Generalised models of tremor, for faculty and admins.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTremorGroupList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: generalised_tremor_models_create
      description: Has a model fitted to each instrument of each person in these cases,
        and the models averaged.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - generalised-tremor-models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TremorGroupQuestionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TremorGroupQuestionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TremorGroupQuestionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorGroup'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/generalised-tremor-models/{id}/:
    get:
      operationId: generalised_tremor_models_retrieve
      description: Generalised models of tremor, for faculty and admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorGroup'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: generalised_tremor_models_destroy
      description: Generalised models of tremor, for faculty and admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/generalised-tremor-models/{id}/export/:
    get:
      operationId: generalised_tremor_models_export_retrieve
      description: The ARMA model's coefficients for each axis, as a file.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorModel'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/generalised-tremor-models/{id}/synthetic/:
    get:
      operationId: generalised_tremor_models_synthetic_retrieve
      description: Simulated tremor from the model, as a signal file. The same seed
        gives the same file.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: seconds
        schema:
          type: number
          format: double
          maximum: 3600
          minimum: 1
          default: 60.0
      - in: query
        name: seed
        schema:
          type: integer
          maximum: 4294967295
          minimum: 0
          format: int64
          default: 0
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/generalised-tremor-models/candidates/:
    get:
      operationId: generalised_tremor_models_candidates_retrieve
      description: The cases that a model can be averaged over, newest first.
      parameters:
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: stream
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: true
      tags:
      - generalised-tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorCandidates'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/guide/:
    get:
      operationId: guide_retrieve
      description: What a procedure still needs before its cases get timelines and
        feedback. 204 if there is none. For staff.
      parameters:
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
        description: By default, the one that has come furthest.
      tags:
      - guide
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guide'
          description: ''
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/jobs/:
    get:
      operationId: jobs_list
      description: Work for the workers, the most recently queued first.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - in: query
        name: kind
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: status
        schema:
          type: array
          items:
            type: string
            x-spec-enum-id: 39844f2ee0454cf1
            enum:
            - cancelled
            - failed
            - queued
            - running
            - succeeded
        description: |-
          * `queued` - Queued
          * `running` - Running
          * `succeeded` - Succeeded
          * `failed` - Failed
          * `cancelled` - Cancelled
        explode: true
        style: form
      - in: query
        name: subject
        schema:
          type: string
          format: uuid
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedJobList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/jobs/{id}/:
    get:
      operationId: jobs_retrieve
      description: Work for the workers, the most recently queued first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/jobs/{id}/cancel/:
    post:
      operationId: jobs_cancel_create
      description: Stops a queued or running job, which then writes nothing. An ended
        job stays as it is.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/jobs/{id}/rerun/:
    post:
      operationId: jobs_rerun_create
      description: Runs an ended job again. Its result replaces the earlier one.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/members/:
    get:
      operationId: members_list
      description: 'People''s logins. `is_active: false` ends one''s sessions and
        tokens, and is all that a token may change.'
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMemberList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: members_create
      description: 'People''s logins. `is_active: false` ends one''s sessions and
        tokens, and is all that a token may change.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MemberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MemberRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/members/{id}/:
    get:
      operationId: members_retrieve
      description: 'People''s logins. `is_active: false` ends one''s sessions and
        tokens, and is all that a token may change.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: members_update
      description: 'People''s logins. `is_active: false` ends one''s sessions and
        tokens, and is all that a token may change.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MemberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MemberRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: members_partial_update
      description: 'People''s logins. `is_active: false` ends one''s sessions and
        tokens, and is all that a token may change.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMemberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedMemberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedMemberRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/members/{id}/link/:
    post:
      operationId: members_link_create
      description: Makes an invitation, or a reset for someone who has joined. Their
        earlier links stop working.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLinkRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewLinkRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewLinkRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewLink'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/members/{id}/second-factor/:
    delete:
      operationId: members_second_factor_destroy
      description: Takes away a second factor that is lost, and ends the member's
        sessions.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/:
    get:
      operationId: models_list
      description: Trained models and their cards, newest first.
      parameters:
      - in: query
        name: is_active
        schema:
          type: boolean
      - in: query
        name: is_online
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
      - in: query
        name: source
        schema:
          type: string
          x-spec-enum-id: acce39980a86145f
          enum:
          - kinematics
          - video
        description: |-
          What it must be given.

          * `video` - Video
          * `kinematics` - Kinematics
      - in: query
        name: track
        schema:
          type: string
          format: uuid
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedModelVersionList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/:
    get:
      operationId: models_retrieve
      description: Trained models and their cards, newest first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelVersion'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/activate/:
    post:
      operationId: models_activate_create
      description: Puts it in the active version's place, which is also how to roll
        back. The cases are analysed again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelVersion'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/deactivate/:
    post:
      operationId: models_deactivate_create
      description: Switches it off. The cases lose its results, but for timelines
        that a person has approved.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelVersion'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/export/:
    get:
      operationId: models_export_retrieve
      description: Its card and weights as a zip, which names no case and nobody.
        For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/reanalysis/:
    get:
      operationId: models_reanalysis_retrieve
      description: How far it is through the procedure's cases. A POST takes them
        up again. For staff.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reanalysis'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: models_reanalysis_create
      description: How far it is through the procedure's cases. A POST takes them
        up again. For staff.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reanalysis'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/{id}/report/:
    get:
      operationId: models_report_retrieve
      description: The cases that scored it, and how it compares with the active version.
        For staff.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelReport'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/import/:
    post:
      operationId: models_import_create
      description: Imports an archive as a new version. Its labels are matched by
        name, and the job checks its weights.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - models
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ModelImportRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/models/train/:
    post:
      operationId: models_train_create
      description: Trains a new version on the track's approved timelines. It becomes
        active, unless `held_back` says why.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrainingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TrainingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TrainingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/online-streams/:
    get:
      operationId: online_streams_list
      description: Your own streams of kinematics, which a track's online model labels
        as they arrive.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - online-streams
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedOnlineStreamList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: online_streams_create
      description: Opens one, which keeps the version that is active now. It expires
        15 minutes after its latest chunk.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - online-streams
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewOnlineStreamRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewOnlineStreamRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewOnlineStreamRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnlineStream'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/online-streams/{id}/:
    get:
      operationId: online_streams_retrieve
      description: Your own streams of kinematics, which a track's online model labels
        as they arrive.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - online-streams
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnlineStream'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: online_streams_destroy
      description: Your own streams of kinematics, which a track's online model labels
        as they arrive.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - online-streams
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/online-streams/{id}/chunks/:
    post:
      operationId: online_streams_chunks_create
      description: Adds samples and gives the current label. The latest chunk may
        be sent again; any other number is a 409.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - online-streams
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChunkRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Answer'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/people/:
    get:
      operationId: people_list
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - people
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedPersonList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: people_create
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - people
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PersonRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PersonRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PersonRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Person'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/people/{id}/:
    get:
      operationId: people_retrieve
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - people
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Person'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: people_update
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - people
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PersonRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PersonRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PersonRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Person'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: people_partial_update
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - people
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedPersonRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedPersonRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedPersonRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Person'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: people_destroy
      description: People who operate or teach. A trainee sees only their own entry.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - people
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/people/{id}/progress/:
    get:
      operationId: people_progress_retrieve
      description: A person's metrics and ratings over time in one procedure. A trainee
        may read only their own.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: procedure
        schema:
          type: string
          format: uuid
        description: By default, the latest case's.
      - in: query
        name: simulated
        schema:
          type: boolean
          nullable: true
        description: Which to show, where a procedure has simulated and real cases.
      tags:
      - people
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/procedures/:
    get:
      operationId: procedures_list
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProcedureList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: procedures_create
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - procedures
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Procedure'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/procedures/{id}/:
    get:
      operationId: procedures_retrieve
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Procedure'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: procedures_update
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProcedureRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Procedure'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: procedures_partial_update
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedProcedureRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedProcedureRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedProcedureRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Procedure'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: procedures_destroy
      description: Procedures, with their tracks and labels. A given list of tracks
        replaces the old one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/procedures/{id}/export/:
    get:
      operationId: procedures_export_retrieve
      description: The current, approved timelines of its cases that you may see,
        as a zip of label files.
      parameters:
      - in: query
        name: form
        schema:
          enum:
          - csv
          - jigsaws
          - cholec80
          type: string
          x-spec-enum-id: f2575063e2f73bee
          default: csv
          minLength: 1
        description: |-
          * `csv` - Csv
          * `jigsaws` - Jigsaws
          * `cholec80` - Cholec80
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/procedures/{id}/labels-in-use/:
    get:
      operationId: procedures_labels_in_use_list
      description: The labels that can be merged into another, but not removed.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/LabelUse'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/procedures/templates/:
    get:
      operationId: procedures_templates_retrieve
      description: Procedures to start from, and the colours and keys that labels
        are given.
      tags:
      - procedures
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProcedureOptions'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/queues/:
    get:
      operationId: queues_retrieve
      description: Whether each queue has unfinished jobs that you may see, and a
        worker that is alive or starting.
      tags:
      - queues
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Queues'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/ratings/:
    get:
      operationId: ratings_list
      description: Submitted ratings. A trainee sees those of their own work; faculty
        see a colleague's only after their own.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: person
        schema:
          type: string
          format: uuid
      tags:
      - ratings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRatingList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: ratings_create
      description: Submitted ratings. A trainee sees those of their own work; faculty
        see a colleague's only after their own.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - ratings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RatingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RatingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RatingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rating'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/ratings/{id}/:
    get:
      operationId: ratings_retrieve
      description: Submitted ratings. A trainee sees those of their own work; faculty
        see a colleague's only after their own.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - ratings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rating'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: ratings_destroy
      description: Submitted ratings. A trainee sees those of their own work; faculty
        see a colleague's only after their own.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - ratings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/:
    get:
      operationId: recordings_list
      description: The files of cases.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: ec26843d26f70a45
          enum:
          - kinematics
          - room_detections
          - room_video
          - video
        description: |-
          * `video` - Video
          * `kinematics` - Kinematics
          * `room_video` - Video
          * `room_detections` - Detections
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRecordingList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: recordings_create
      description: Uploads a whole file, and starts the analyses that fit it. `uploads/`
        does the same, resumably.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - recordings
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewRecordingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/:
    get:
      operationId: recordings_retrieve
      description: The files of cases.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: recordings_update
      description: The files of cases.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecordingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RecordingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RecordingRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: recordings_partial_update
      description: The files of cases.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRecordingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedRecordingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedRecordingRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: recordings_destroy
      description: The files of cases.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/clear/:
    post:
      operationId: recordings_clear_create
      description: States that the footage shows no face or name, which opens it to
        all who see the case.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/line-up/:
    post:
      operationId: recordings_line_up_create
      description: Moves it, with its stream's later parts and their labels. Below
        0, all else starts later instead.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LineUpRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LineUpRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LineUpRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/mapping/:
    post:
      operationId: recordings_mapping_create
      description: Reads a table again with these columns, units and rate. They are
        saved for the next table like it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LayoutRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LayoutRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LayoutRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recording'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/marks/:
    get:
      operationId: recordings_marks_retrieve
      description: What is marked as private in a video, and whether it has been blanked
        yet.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Marking'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: recordings_marks_update
      description: Replaces the marks. Until a job has blanked them, the video is
        for its uploader and admins alone.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMarksRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewMarksRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewMarksRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Marking'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/original/:
    get:
      operationId: recordings_original_retrieve
      description: The file as it was uploaded, for its uploader and admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/playback/:
    get:
      operationId: recordings_playback_retrieve
      description: The video with no sound and no metadata. Takes a Range header.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            video/mp4:
              schema:
                type: string
                format: binary
          description: ''
        '206':
          content:
            video/mp4:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/recordings/{id}/preview/:
    get:
      operationId: recordings_preview_retrieve
      description: A table's first rows, for saying which column is which. Like the
        original, for its uploader and admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - recordings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preview'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/review-requests/:
    get:
      operationId: review_requests_list
      description: Requests for review. Deleting one ends its invitations to watch,
        and keeps its ratings.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: waits_for_you
        schema:
          type: boolean
        description: Your inbox.
      - in: query
        name: yours
        schema:
          type: boolean
        description: Asked by you or for you.
      tags:
      - review-requests
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReviewRequestList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: review_requests_create
      description: Named reviewers may then watch what you may of the case's uncleared
        footage.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - review-requests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReviewRequestRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewReviewRequestRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewReviewRequestRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewRequest'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/review-requests/{id}/:
    get:
      operationId: review_requests_retrieve
      description: Requests for review. Deleting one ends its invitations to watch,
        and keeps its ratings.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - review-requests
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewRequest'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: review_requests_destroy
      description: Requests for review. Deleting one ends its invitations to watch,
        and keeps its ratings.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - review-requests
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/review-requests/{id}/decline/:
    post:
      operationId: review_requests_decline_create
      description: Takes it out of your inbox, and ends your invitation to watch.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - review-requests
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewRequest'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/review-requests/waiting/:
    get:
      operationId: review_requests_waiting_retrieve
      description: How many are in your inbox.
      tags:
      - review-requests
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Count'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/reviewers/:
    get:
      operationId: reviewers_list
      description: 'Who can be asked for a review: the other faculty and admins.'
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - reviewers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReviewerList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rooms/:
    get:
      operationId: rooms_list
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - rooms
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoomList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: rooms_create
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - rooms
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RoomRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RoomRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rooms/{id}/:
    get:
      operationId: rooms_retrieve
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: rooms_update
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RoomRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RoomRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: rooms_partial_update
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRoomRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedRoomRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedRoomRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: rooms_destroy
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rooms/{id}/plan/:
    get:
      operationId: rooms_plan_retrieve
      description: A drawing of the floor, to be stretched over the room's rectangle.
        Faculty see it too.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: rooms_plan_update
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PictureRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: rooms_plan_destroy
      description: Operating rooms, for faculty and admins. On the plan x runs to
        the right and y up, in metres.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rooms
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rubrics/:
    get:
      operationId: rubrics_list
      description: Rubrics, each as its latest version. Changing the items or the
        credit makes a new version.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - rubrics
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRubricList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: rubrics_create
      description: Rubrics, each as its latest version. Changing the items or the
        credit makes a new version.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - rubrics
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RubricRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RubricRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RubricRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rubric'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rubrics/{id}/:
    get:
      operationId: rubrics_retrieve
      description: Rubrics, each as its latest version. Changing the items or the
        credit makes a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rubrics
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rubric'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: rubrics_update
      description: Rubrics, each as its latest version. Changing the items or the
        credit makes a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rubrics
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RubricRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RubricRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RubricRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rubric'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: rubrics_partial_update
      description: Rubrics, each as its latest version. Changing the items or the
        credit makes a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - rubrics
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedRubricRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedRubricRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedRubricRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rubric'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/rubrics/{id}/versions/:
    get:
      operationId: rubrics_versions_list
      description: Newest first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - rubrics
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRubricVersionList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/service-accounts/:
    get:
      operationId: service_accounts_list
      description: Other systems' logins, which have tokens and no password. A token
        may only set `is_active` to false.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - service-accounts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedServiceAccountList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: service_accounts_create
      description: Other systems' logins, which have tokens and no password. A token
        may only set `is_active` to false.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - service-accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceAccount'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/service-accounts/{id}/:
    get:
      operationId: service_accounts_retrieve
      description: Other systems' logins, which have tokens and no password. A token
        may only set `is_active` to false.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - service-accounts
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceAccount'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: service_accounts_update
      description: Other systems' logins, which have tokens and no password. A token
        may only set `is_active` to false.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - service-accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ServiceAccountRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceAccount'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: service_accounts_partial_update
      description: Other systems' logins, which have tokens and no password. A token
        may only set `is_active` to false.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - service-accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedServiceAccountRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedServiceAccountRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedServiceAccountRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceAccount'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/:
    get:
      operationId: session_retrieve
      description: Who is signed in. Also sets the `csrftoken` cookie, which a browser
        sends back as X-CSRFToken.
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: session_create
      description: Signs in. With 202, a second step must follow.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignInRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/SignInRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SignInRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextStep'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: session_destroy
      description: Open to strangers, so a change needs the CSRF token even without
        a session. An API token may only read.
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/activity/:
    post:
      operationId: session_activity_create
      description: Says that the person is still there. No other request puts off
        the idle time-out.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/email/:
    put:
      operationId: session_email_update
      description: Sets your own email address, and sends it a link that confirms
        it. An empty one stops all mail to you.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EmailRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/EmailRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EmailRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/password/:
    post:
      operationId: session_password_create
      description: Changes the password, which ends the member's other sessions.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordChangeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PasswordChangeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PasswordChangeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/second-factor/:
    get:
      operationId: session_second_factor_retrieve
      description: Open to strangers, so a change needs the CSRF token even without
        a session. An API token may only read.
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SecondFactor'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/second-factor/off/:
    post:
      operationId: session_second_factor_off_create
      description: Turns the second factor off. Where the site requires one, the next
        step is to set a new one up.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CodeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/second-factor/on/:
    post:
      operationId: session_second_factor_on_create
      description: Turns the second factor on, which ends the member's other sessions.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CodeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecoveryCodes'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/second-factor/recovery-codes/:
    post:
      operationId: session_second_factor_recovery_codes_create
      description: Replaces the recovery codes.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CodeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecoveryCodes'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/session/second-factor/secret/:
    post:
      operationId: session_second_factor_secret_create
      description: A secret for an authenticator app. Nothing changes until `on/`
        gets a code from it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OwnPasswordRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/OwnPasswordRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/OwnPasswordRequest'
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/:
    get:
      operationId: sign_in_retrieve
      description: How one signs in here, and how far this browser has got. Sets the
        `csrftoken` cookie.
      tags:
      - sign-in
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaysIn'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/code/:
    post:
      operationId: sign_in_code_create
      description: 'The second step: the authenticator app''s code, or a recovery
        code.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CodeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CodeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/link/:
    post:
      operationId: sign_in_link_create
      description: What a link is for. This does not use it up.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LinkRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LinkRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Link'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/link/email/:
    post:
      operationId: sign_in_link_email_create
      description: Uses the link that confirms an email address.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LinkRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LinkRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/link/password/:
    post:
      operationId: sign_in_link_password_create
      description: Uses an invitation or a reset to set a password, which ends the
        member's sessions, and signs in with it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPasswordRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/NewPasswordRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewPasswordRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextStep'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/provider/:
    post:
      operationId: sign_in_provider_create
      description: 'Begins signing in with the OpenID Connect provider: the browser
        is to go to `url`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProviderRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProviderRequest'
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Provider'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/sign-in/reset/:
    post:
      operationId: sign_in_reset_create
      description: Emails a link for a new password. The answer is the same whether
        or not the name exists.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - sign-in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResetRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ResetRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ResetRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/:
    get:
      operationId: timelines_list
      description: The segments of one track of one case. A person's new timeline
        becomes the track's current one.
      parameters:
      - in: query
        name: case
        schema:
          type: string
          format: uuid
      - in: query
        name: case_external_id
        schema:
          type: string
        description: The external id of their case.
      - in: query
        name: is_current
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: track
        schema:
          type: string
          format: uuid
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTimelineList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: timelines_create
      description: The segments of one track of one case. A person's new timeline
        becomes the track's current one.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - timelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TimelineRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TimelineRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TimelineRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timeline'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/{id}/:
    get:
      operationId: timelines_retrieve
      description: The segments of one track of one case. A person's new timeline
        becomes the track's current one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timeline'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: timelines_destroy
      description: The segments of one track of one case. A person's new timeline
        becomes the track's current one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/{id}/approve/:
    post:
      operationId: timelines_approve_create
      description: Vouches for a timeline, which makes it current and lets it train
        models.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timeline'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/{id}/export/:
    get:
      operationId: timelines_export_retrieve
      description: The timeline as a label file.
      parameters:
      - in: query
        name: form
        schema:
          enum:
          - csv
          - jigsaws
          - cholec80
          type: string
          x-spec-enum-id: f2575063e2f73bee
          default: csv
          minLength: 1
        description: |-
          * `csv` - Csv
          * `jigsaws` - Jigsaws
          * `cholec80` - Cholec80
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/*:
              schema:
                type: string
                format: binary
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/agreement/:
    get:
      operationId: timelines_agreement_retrieve
      description: How far two timelines of one track agree over the whole case, and
        where they differ.
      parameters:
      - in: query
        name: first
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: second
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - timelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TimelineAgreement'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/timelines/import/:
    post:
      operationId: timelines_import_create
      description: Makes a label file the track's current timeline. Of phases and
        steps, the track gets those that suit it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - timelines
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LabelImportRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Timeline'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tokens/:
    get:
      operationId: tokens_list
      description: Your own API tokens, and for an admin all of the organization's.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: member
        schema:
          type: string
          format: uuid
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTokenList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: tokens_create
      description: A token that is made with a token expires no later than that one,
        and is revoked with it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TokenRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TokenRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tokens/{id}/:
    get:
      operationId: tokens_retrieve
      description: Your own API tokens, and for an admin all of the organization's.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: tokens_destroy
      description: Your own API tokens, and for an admin all of the organization's.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tremor-models/:
    post:
      operationId: tremor_models_create
      description: Has the predictors fitted and scored. Asking the same again gives
        the kept model, or retries a failed one.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - tremor-models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TremorFitQuestionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TremorFitQuestionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TremorFitQuestionRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorFit'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tremor-models/{id}/:
    get:
      operationId: tremor_models_retrieve
      description: What the member may not see is a 404; what they see but may not
        change, a 403.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorFit'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tremor-models/{id}/export/:
    get:
      operationId: tremor_models_export_retrieve
      description: The ARMA model's coefficients for each axis, as a file.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TremorModel'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/tremor-models/{id}/synthetic/:
    get:
      operationId: tremor_models_synthetic_retrieve
      description: Simulated tremor from the model, as a signal file. The same seed
        gives the same file.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: seconds
        schema:
          type: number
          format: double
          maximum: 3600
          minimum: 1
          default: 60.0
      - in: query
        name: seed
        schema:
          type: integer
          maximum: 4294967295
          minimum: 0
          format: int64
          default: 0
      tags:
      - tremor-models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/uploads/:
    post:
      operationId: uploads_create
      description: |-
        Starts a tus upload. Metadata: `filename`, `case`, and optionally `kind`, `stream`, `part` and `offset`.

        A room's video or detections need `camera`, and detections also `fps`, `image_width` and `image_height`.
        The finished upload becomes the recording with the same id.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: header
        name: Tus-Resumable
        schema:
          type: string
        required: true
      - in: header
        name: Upload-Length
        schema:
          type: string
        required: true
      - in: header
        name: Upload-Metadata
        schema:
          type: string
        required: true
      tags:
      - uploads
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          headers:
            Location:
              schema:
                type: string
              required: true
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/uploads/{id}/:
    get:
      operationId: uploads_retrieve
      description: How much has arrived. tus clients ask with HEAD.
      parameters:
      - in: header
        name: Tus-Resumable
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - uploads
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Upload-Offset:
              schema:
                type: string
              required: true
            Upload-Length:
              schema:
                type: string
              required: true
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: uploads_partial_update
      description: Adds a chunk.
      parameters:
      - in: header
        name: Tus-Resumable
        schema:
          type: string
        required: true
      - in: header
        name: Upload-Offset
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - uploads
      requestBody:
        content:
          application/offset+octet-stream:
            schema:
              type: string
              format: binary
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: uploads_destroy
      description: Abandons an unfinished upload.
      parameters:
      - in: header
        name: Tus-Resumable
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - uploads
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/webhooks/:
    get:
      operationId: webhooks_list
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      tags:
      - webhooks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWebhookList'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: webhooks_create
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/webhooks/{id}/:
    get:
      operationId: webhooks_retrieve
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: webhooks_update
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: webhooks_partial_update
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWebhookRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedWebhookRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedWebhookRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: webhooks_destroy
      description: Addresses that hear of the organization's cases, by the Standard
        Webhooks specification. For admins.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/webhooks/{id}/rotate/:
    post:
      operationId: webhooks_rotate_create
      description: Makes a new secret.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RotationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RotationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RotationRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/webhooks/{id}/test/:
    post:
      operationId: webhooks_test_create
      description: Sends the event webhook.test, once, even if the webhook is paused.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - webhooks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/weights/:
    get:
      operationId: weights_retrieve
      description: Which pretrained weights the site has. Training works without them,
        but needs more cases.
      tags:
      - weights
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Weights'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: weights_create
      description: Downloads them from their makers. Nothing else makes the site contact
        another host.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,255}$
        description: Makes the request safe to repeat for 24 hours.
      tags:
      - weights
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          description: An error
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    Activity:
      type: object
      properties:
        step:
          type: number
          format: double
        values:
          type: array
          items:
            type: number
            format: double
            nullable: true
      required:
      - step
      - values
    Advice:
      type: object
      properties:
        work_on:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        went_well:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        reference_cases:
          type: integer
        reference_people:
          type: integer
        next_step:
          type: string
          nullable: true
      required:
      - next_step
      - reference_cases
      - reference_people
      - went_well
      - work_on
    Anchor:
      type: object
      properties:
        score:
          type: integer
        text:
          type: string
          maxLength: 300
      required:
      - score
      - text
    AnchorRequest:
      type: object
      properties:
        score:
          type: integer
        text:
          type: string
          minLength: 1
          maxLength: 300
      required:
      - score
      - text
    Answer:
      type: object
      properties:
        time:
          type: number
          format: double
        state:
          enum:
          - recognized
          - no_activity
          - unseen
          - unfamiliar
          type: string
          description: |-
            * `recognized` - recognized
            * `no_activity` - no_activity
            * `unseen` - unseen
            * `unfamiliar` - unfamiliar
          x-spec-enum-id: a8712f29e1c747d1
        label:
          type: string
          nullable: true
        confidence:
          type: number
          format: double
          nullable: true
        message:
          type: string
          nullable: true
        finished:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
        pending:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
      required:
      - confidence
      - finished
      - label
      - message
      - pending
      - state
      - time
    Arma:
      type: object
      properties:
        ar:
          type: array
          items:
            type: number
            format: double
        ma:
          type: array
          items:
            type: number
            format: double
        noise:
          type: number
          format: double
        repaired:
          type: boolean
      required:
      - ar
      - ma
      - noise
      - repaired
    Assessment:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
        case_title:
          type: string
        case_date:
          type: string
          format: date
        person:
          type: string
          format: uuid
        person_name:
          type: string
        rubric_name:
          type: string
        start:
          type: number
          format: double
          nullable: true
        end:
          type: number
          format: double
          nullable: true
        version:
          $ref: '#/components/schemas/RubricVersion'
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        hidden:
          type: integer
          description: How many ratings you see only after your own.
        can_rate:
          type: boolean
        draft:
          allOf:
          - $ref: '#/components/schemas/RatingDraft'
          nullable: true
          readOnly: true
          description: Your own.
        agreement:
          allOf:
          - $ref: '#/components/schemas/RaterAgreement'
          nullable: true
          readOnly: true
      required:
      - agreement
      - can_rate
      - case
      - case_date
      - case_title
      - draft
      - end
      - hidden
      - id
      - person
      - person_name
      - ratings
      - rubric_name
      - start
      - version
    AssessmentSubject:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
        case_title:
          type: string
        case_date:
          type: string
          format: date
        person:
          type: string
          format: uuid
        person_name:
          type: string
        rubric_name:
          type: string
        start:
          type: number
          format: double
          nullable: true
        end:
          type: number
          format: double
          nullable: true
      required:
      - case
      - case_date
      - case_title
      - end
      - id
      - person
      - person_name
      - rubric_name
      - start
    Axes:
      type: object
      properties:
        x:
          type: number
          format: double
        y:
          type: number
          format: double
        z:
          type: number
          format: double
      required:
      - x
      - y
      - z
    Backlog:
      type: object
      properties:
        approved:
          type: integer
          description: The procedure's cases with an approved timeline on this track.
        remaining:
          type: integer
          description: Those with a recording and without one.
        next_case:
          type: string
          format: uuid
          nullable: true
      required:
      - approved
      - next_case
      - remaining
    Band:
      type: object
      properties:
        low:
          type: number
          format: double
        typical:
          type: number
          format: double
        high:
          type: number
          format: double
        margin:
          type: number
          format: double
        cases:
          type: integer
        people:
          type: integer
      required:
      - cases
      - high
      - low
      - margin
      - people
      - typical
    Bode:
      type: object
      properties:
        gain_db:
          $ref: '#/components/schemas/Curve'
        phase_degrees:
          $ref: '#/components/schemas/Curve'
      required:
      - gain_db
      - phase_degrees
    Box:
      type: object
      properties:
        label:
          type: string
        side:
          enum:
          - left
          - right
          - null
          type: string
          description: |-
            * `left` - left
            * `right` - right
          x-spec-enum-id: 72912ca493034de1
          nullable: true
        left:
          type: number
          format: double
        top:
          type: number
          format: double
        right:
          type: number
          format: double
        bottom:
          type: number
          format: double
        score:
          type: number
          format: double
      required:
      - bottom
      - label
      - left
      - right
      - score
      - side
      - top
    BoxFrame:
      type: object
      properties:
        time:
          type: number
          format: double
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/Box'
      required:
      - boxes
      - time
    Boxes:
      type: object
      properties:
        frames:
          type: array
          items:
            $ref: '#/components/schemas/BoxFrame'
      required:
      - frames
    CalibratingRequest:
      type: object
      description: Exactly one of points, homography, projection and file.
      properties:
        points:
          type: array
          items:
            $ref: '#/components/schemas/ClickRequest'
          maxItems: 200
        homography:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
            maxItems: 4
          description: 3x3, from pixels to floor metres.
          maxItems: 4
        projection:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
            maxItems: 4
          description: 3x4, from metres to pixels.
          maxItems: 4
        file:
          type: string
          format: binary
          description: A matrix, or an OpenCV calibration.
        unit:
          enum:
          - m
          - cm
          - mm
          type: string
          x-spec-enum-id: fa9ee7f4c43f9d37
          description: |-
            Of the file's lengths.

            * `m` - m
            * `cm` - cm
            * `mm` - mm
        image_size:
          type: array
          items:
            type: integer
            maximum: 16384
            minimum: 16
          description: Width and height of the picture that it is for. By default,
            the still's.
          maxItems: 2
          minItems: 2
        dry_run:
          type: boolean
          description: Gives the errors and the grid, and saves nothing.
        moved:
          type: boolean
          description: The camera was moved, so what it has recorded keeps the former
            calibration.
    Camera:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        room:
          type: string
          format: uuid
        name:
          type: string
          maxLength: 60
        image_size:
          type: array
          items:
            type: integer
          readOnly: true
          nullable: true
        still_url:
          type: string
          nullable: true
          readOnly: true
        calibration:
          allOf:
          - $ref: '#/components/schemas/CameraCalibration'
          nullable: true
          readOnly: true
        has_lens:
          type: boolean
          readOnly: true
          description: Whether clicked points allow for an imported lens.
      required:
      - calibration
      - has_lens
      - id
      - image_size
      - name
      - room
      - still_url
    CameraBoxes:
      type: object
      properties:
        camera:
          type: string
          format: uuid
        time:
          type: array
          items:
            type: number
            format: double
        person:
          type: array
          items:
            type: integer
        box:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
      required:
      - box
      - camera
      - person
      - time
    CameraCalibration:
      type: object
      properties:
        source:
          enum:
          - points
          - imported
          - lens
          type: string
          description: |-
            * `points` - points
            * `imported` - imported
            * `lens` - lens
          x-spec-enum-id: 70e2874958750492
        points:
          type: array
          items:
            $ref: '#/components/schemas/Point'
        error_cm:
          type: number
          format: double
          nullable: true
        grid:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
                format: double
        image_size:
          type: array
          items:
            type: integer
        notice:
          type: string
          nullable: true
      required:
      - error_cm
      - grid
      - image_size
      - notice
      - points
      - source
    CameraRequest:
      type: object
      properties:
        room:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 60
      required:
      - name
      - room
    Card:
      type: object
      properties:
        format_version:
          type: integer
        labels:
          type: array
          items:
            type: string
        inputs:
          type: array
          items:
            type: string
        recipe:
          type: string
        online:
          type: boolean
        training_cases:
          type: array
          items:
            type: string
        performers:
          type: integer
        scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
        settings:
          $ref: '#/components/schemas/Recipe'
        channels:
          type: integer
        seed:
          type: integer
        video:
          allOf:
          - $ref: '#/components/schemas/VideoCard'
          nullable: true
        held_out_by:
          enum:
          - performers
          - cases
          type: string
          description: |-
            * `performers` - performers
            * `cases` - cases
          x-spec-enum-id: 850db296cf7714f2
      required:
      - channels
      - format_version
      - held_out_by
      - inputs
      - labels
      - online
      - performers
      - recipe
      - scores
      - seed
      - settings
      - training_cases
      - video
    Case:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        title:
          type: string
          maxLength: 200
        date:
          type: string
          format: date
        tags:
          type: array
          items:
            type: string
            maxLength: 60
          maxItems: 50
        external_id:
          type: string
          maxLength: 200
        procedure:
          type: string
          format: uuid
          nullable: true
        procedure_name:
          type: string
          readOnly: true
          nullable: true
        participants:
          type: array
          items:
            type: string
            format: uuid
          description: A trainee's new case defaults to them.
        participant_names:
          type: array
          items:
            type: string
          readOnly: true
        is_reference:
          type: boolean
        simulated:
          type: boolean
          readOnly: true
        duration:
          type: number
          format: double
          readOnly: true
          description: Seconds, to the end of the last recording but the room's.
        filename:
          type: string
          readOnly: true
          nullable: true
          description: Of its first recording, for the uploader and admins.
        status:
          enum:
          - empty
          - processing
          - ready
          - attention
          type: string
          description: |-
            * `empty` - empty
            * `processing` - processing
            * `ready` - ready
            * `attention` - attention
          x-spec-enum-id: d3024c08ac448ce4
          readOnly: true
        can_edit:
          type: boolean
          readOnly: true
        can_delete:
          type: boolean
          readOnly: true
        room:
          type: string
          format: uuid
          nullable: true
        room_name:
          type: string
          readOnly: true
          nullable: true
        room_duration:
          type: number
          format: double
          readOnly: true
          nullable: true
          description: Seconds that its room's recordings span. Not for trainees.
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - can_delete
      - can_edit
      - created_at
      - date
      - duration
      - external_id
      - filename
      - id
      - is_reference
      - participant_names
      - participants
      - procedure
      - procedure_name
      - room
      - room_duration
      - room_name
      - simulated
      - status
      - tags
      - title
    CaseEditRequest:
      type: object
      description: What is left out stays as each case has it.
      properties:
        cases:
          type: array
          items:
            type: string
            format: uuid
          maxItems: 1000
          minItems: 1
        procedure:
          type: string
          format: uuid
          nullable: true
        participants:
          type: array
          items:
            type: string
            format: uuid
        date:
          type: string
          format: date
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: In place of each case's tags.
          maxItems: 50
        add_tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Beside each case's tags.
          maxItems: 50
      required:
      - cases
    CaseExport:
      type: object
      properties:
        case:
          $ref: '#/components/schemas/Case'
        recordings:
          type: array
          items:
            $ref: '#/components/schemas/Recording'
        timelines:
          type: array
          items:
            $ref: '#/components/schemas/ExportedTimeline'
        operators:
          type: array
          items:
            $ref: '#/components/schemas/OperatorRange'
        feedback:
          $ref: '#/components/schemas/Feedback'
        feedback_status:
          enum:
          - preliminary
          - final
          type: string
          x-spec-enum-id: c3bab0111b870cbb
          description: |-
            Final once all timelines are.

            * `preliminary` - preliminary
            * `final` - final
        tools:
          type: array
          items:
            $ref: '#/components/schemas/ExportedTool'
        tremor:
          type: array
          items:
            $ref: '#/components/schemas/ExportedTremor'
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        comments:
          type: array
          items:
            $ref: '#/components/schemas/Comment'
        room:
          allOf:
          - $ref: '#/components/schemas/RoomFigures'
          nullable: true
      required:
      - case
      - comments
      - feedback
      - feedback_status
      - operators
      - ratings
      - recordings
      - room
      - timelines
      - tools
      - tremor
    CaseRating:
      type: object
      properties:
        rubric:
          type: string
        rater:
          type: string
        total:
          type: number
          format: double
        maximum:
          type: number
          format: double
        start:
          type: number
          format: double
          nullable: true
        end:
          type: number
          format: double
          nullable: true
      required:
      - end
      - maximum
      - rater
      - rubric
      - start
      - total
    CaseRequest:
      type: object
      properties:
        title:
          type: string
          maxLength: 200
        date:
          type: string
          format: date
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          maxItems: 50
        external_id:
          type: string
          maxLength: 200
        procedure:
          type: string
          format: uuid
          nullable: true
        participants:
          type: array
          items:
            type: string
            format: uuid
          description: A trainee's new case defaults to them.
        is_reference:
          type: boolean
        room:
          type: string
          format: uuid
          nullable: true
    CaseRoom:
      type: object
      properties:
        state:
          enum:
          - no_room
          - no_recordings
          - needs_calibration
          - needs_weights
          - processing
          - failed
          - ready
          type: string
          description: |-
            * `no_room` - no_room
            * `no_recordings` - no_recordings
            * `needs_calibration` - needs_calibration
            * `needs_weights` - needs_weights
            * `processing` - processing
            * `failed` - failed
            * `ready` - ready
          x-spec-enum-id: b39b6e9300e04086
        message:
          type: string
          nullable: true
        progress:
          type: number
          format: double
          nullable: true
        job:
          type: string
          format: uuid
          nullable: true
        warnings:
          type: array
          items:
            type: string
        version:
          type: string
          nullable: true
        room:
          allOf:
          - $ref: '#/components/schemas/RoomPlan'
          nullable: true
        recordings:
          type: array
          items:
            $ref: '#/components/schemas/RoomRecording'
        edits:
          type: array
          items:
            $ref: '#/components/schemas/ShownEdit'
        figures:
          allOf:
          - $ref: '#/components/schemas/RoomFigures'
          nullable: true
      required:
      - edits
      - figures
      - job
      - message
      - progress
      - recordings
      - room
      - state
      - version
      - warnings
    CaseSteadiness:
      type: object
      properties:
        measurable:
          type: boolean
        waiting:
          type: boolean
        only_holds:
          type: boolean
        notice:
          type: string
          nullable: true
        condition:
          type: string
        known_conditions:
          type: array
          items:
            type: string
        sources:
          type: array
          items:
            $ref: '#/components/schemas/TremorSource'
        source:
          allOf:
          - $ref: '#/components/schemas/TremorSource'
          nullable: true
        figures:
          allOf:
          - $ref: '#/components/schemas/SteadinessFigures'
          nullable: true
      required:
      - condition
      - figures
      - known_conditions
      - measurable
      - notice
      - only_holds
      - source
      - sources
      - waiting
    CaseVideo:
      type: object
      properties:
        streams:
          type: array
          items:
            $ref: '#/components/schemas/StreamVideo'
      required:
      - streams
    CasesEdited:
      type: object
      properties:
        edited:
          type: integer
      required:
      - edited
    ChangedCase:
      type: object
      properties:
        case:
          type: string
          format: uuid
        external_id:
          type: string
          nullable: true
          description: Null if it is gone.
        gone:
          type: boolean
          description: It was deleted, or you may no longer see it.
        changed_at:
          type: string
          format: date-time
      required:
      - case
      - changed_at
      - external_id
      - gone
    Changes:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ChangedCase'
        next:
          type: string
          format: uri
          nullable: true
          description: Null when you have caught up.
        cursor:
          type: string
          description: Keep it, and send it the next time.
      required:
      - cursor
      - next
      - results
    ChunkRequest:
      type: object
      properties:
        number:
          type: integer
        time:
          type: array
          items:
            type: number
            format: double
        left:
          allOf:
          - $ref: '#/components/schemas/InstrumentSamplesRequest'
          nullable: true
        right:
          allOf:
          - $ref: '#/components/schemas/InstrumentSamplesRequest'
          nullable: true
        single:
          allOf:
          - $ref: '#/components/schemas/InstrumentSamplesRequest'
          nullable: true
      required:
      - number
      - time
    ClickRequest:
      type: object
      properties:
        pixel:
          type: array
          items:
            type: number
            format: double
            maximum: 163840
            minimum: -163840
          maxItems: 2
          minItems: 2
        floor:
          type: array
          items:
            type: number
            format: double
            maximum: 100000
            minimum: -100000
          maxItems: 2
          minItems: 2
      required:
      - floor
      - pixel
    CodeRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          maxLength: 40
      required:
      - code
    Cohort:
      type: object
      properties:
        courses:
          type: array
          items:
            $ref: '#/components/schemas/Course'
        course:
          allOf:
          - $ref: '#/components/schemas/Course'
          nullable: true
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        metrics:
          type: array
          items:
            type: string
        idle_days:
          type: integer
        hidden_ratings:
          type: integer
        people:
          type: array
          items:
            $ref: '#/components/schemas/CohortRow'
      required:
      - course
      - courses
      - hidden_ratings
      - idle_days
      - metrics
      - people
      - steps
    CohortRow:
      type: object
      properties:
        person:
          type: string
          format: uuid
        name:
          type: string
        cases:
          type: integer
        last_date:
          type: string
          format: date
          nullable: true
        last_case:
          type: string
          format: uuid
          nullable: true
        is_idle:
          type: boolean
        rating:
          allOf:
          - $ref: '#/components/schemas/RatedCase'
          nullable: true
        cells:
          type: array
          items:
            $ref: '#/components/schemas/KeyFigure'
        stuck:
          type: array
          items:
            $ref: '#/components/schemas/KeyFigure'
      required:
      - cases
      - cells
      - is_idle
      - last_case
      - last_date
      - name
      - person
      - rating
      - stuck
    Collision:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        start:
          type: number
          format: double
          readOnly: true
        end:
          type: number
          format: double
          readOnly: true
        label:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        rival:
          type: string
          readOnly: true
          description: The name of whoever changed it first.
      required:
      - end
      - id
      - label
      - rival
      - start
    Comment:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
        parent:
          type: string
          format: uuid
          nullable: true
        start:
          type: number
          format: double
          minimum: 0
          nullable: true
        end:
          type: number
          format: double
          minimum: 0
          nullable: true
          description: Without it, a moment.
        text:
          type: string
          description: Empty where it was deleted and its replies remain.
          maxLength: 5000
        author:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        author_name:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        edited_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - author
      - author_name
      - case
      - created_at
      - edited_at
      - end
      - id
      - parent
      - start
      - text
    CommentRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        parent:
          type: string
          format: uuid
          nullable: true
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
          description: Without it, a moment.
        text:
          type: string
          minLength: 1
          description: Empty where it was deleted and its replies remain.
          maxLength: 5000
      required:
      - case
      - text
    ComparedPair:
      type: object
      properties:
        own:
          $ref: '#/components/schemas/Showing'
        reference:
          $ref: '#/components/schemas/Showing'
        alignment:
          $ref: '#/components/schemas/PairAlignment'
        losses:
          type: array
          items:
            $ref: '#/components/schemas/TimeLoss'
      required:
      - alignment
      - losses
      - own
      - reference
    Completion:
      type: object
      properties:
        state:
          enum:
          - open
          - waiting
          - succeeded
          - failed
          type: string
          description: |-
            * `open` - Open
            * `waiting` - Waiting
            * `succeeded` - Succeeded
            * `failed` - Failed
          x-spec-enum-id: a8ad3bdafc10bc4a
        round:
          type: integer
          description: Each has one event. A part that comes after it starts the next.
        declared_at:
          type: string
          format: date-time
          nullable: true
        ended_at:
          type: string
          format: date-time
          nullable: true
        missing_recordings:
          type: integer
          description: Those that were promised and never came.
        failed_jobs:
          type: array
          items:
            type: string
            format: uuid
          description: Also those that were cancelled.
      required:
      - declared_at
      - ended_at
      - failed_jobs
      - missing_recordings
      - round
      - state
    Count:
      type: object
      properties:
        count:
          type: integer
      required:
      - count
    Course:
      type: object
      properties:
        procedure:
          type: string
          format: uuid
        name:
          type: string
        simulated:
          type: boolean
      required:
      - name
      - procedure
      - simulated
    Curve:
      type: object
      properties:
        start:
          type: number
          format: double
        step:
          type: number
          format: double
        values:
          type: array
          items:
            type: number
            format: double
            nullable: true
      required:
      - start
      - step
      - values
    DeclarationRequest:
      type: object
      properties:
        recordings:
          type: integer
          maximum: 10000
          minimum: 1
          description: How many it has in all, with those still to come.
    Delivery:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        webhook:
          type: string
          format: uuid
          readOnly: true
        event:
          enum:
          - case.created
          - case.updated
          - case.deleted
          - case.finished
          - webhook.test
          type: string
          description: |-
            * `case.created` - Created
            * `case.updated` - Updated
            * `case.deleted` - Deleted
            * `case.finished` - Finished
            * `webhook.test` - Test
          x-spec-enum-id: ec13c61cae7afbbe
          readOnly: true
        case:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        payload:
          readOnly: true
        status:
          enum:
          - pending
          - delivered
          - failed
          type: string
          description: |-
            * `pending` - Pending
            * `delivered` - Delivered
            * `failed` - Failed
          x-spec-enum-id: 99733768b07b9048
          readOnly: true
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/DeliveryAttempt'
          readOnly: true
        next_try_at:
          type: string
          format: date-time
          nullable: true
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - attempts
      - case
      - created_at
      - event
      - id
      - next_try_at
      - payload
      - status
      - webhook
    DeliveryAttempt:
      type: object
      properties:
        at:
          type: string
          format: date-time
        status:
          type: integer
          nullable: true
          description: Of the receiver's answer, if there was one.
        problem:
          type: string
          description: Empty if it was delivered.
        seconds:
          type: number
          format: double
      required:
      - at
      - problem
      - seconds
      - status
    Detector:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          readOnly: true
        procedure:
          type: string
          format: uuid
          readOnly: true
        number:
          type: integer
          readOnly: true
        is_active:
          type: boolean
          readOnly: true
          default: false
        held_back:
          type: string
          readOnly: true
          description: Why it was not activated when it arrived.
        simulated:
          type: boolean
          readOnly: true
        imported:
          type: boolean
          readOnly: true
        card:
          allOf:
          - $ref: '#/components/schemas/DetectorCard'
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - card
      - created_at
      - held_back
      - id
      - imported
      - is_active
      - name
      - number
      - procedure
      - simulated
    DetectorCard:
      type: object
      properties:
        format_version:
          type: integer
        labels:
          type: array
          items:
            type: string
        architecture:
          type: string
        size:
          type: integer
        training_videos:
          type: array
          items:
            type: string
        training_images:
          type: integer
        held_out_videos:
          type: array
          items:
            type: string
        map50:
          type: number
          format: double
          nullable: true
        updates:
          type: integer
        pretrained:
          type: boolean
        seed:
          type: integer
      required:
      - architecture
      - format_version
      - held_out_videos
      - labels
      - map50
      - pretrained
      - seed
      - size
      - training_images
      - training_videos
      - updates
    DetectorImportRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: What `export/` gave, or a zip of a folder from `maneuvra train`.
        procedure:
          type: string
          format: uuid
      required:
      - file
      - procedure
    DetectorReport:
      type: object
      properties:
        by_label:
          type: object
          additionalProperties:
            type: number
            format: double
        comparison:
          allOf:
          - $ref: '#/components/schemas/VersionComparison'
          nullable: true
      required:
      - by_label
      - comparison
    DetectorTrainingRequest:
      type: object
      properties:
        procedure:
          type: string
          format: uuid
        file:
          type: string
          format: binary
          description: A zip of labelled pictures, in YOLO or LabelMe form.
        minutes:
          type: number
          format: double
          maximum: 600
          minimum: 0.01
          default: 30.0
          description: A time budget.
      required:
      - file
      - procedure
    DoorCount:
      type: object
      properties:
        door:
          type: string
        entries:
          type: integer
        exits:
          type: integer
      required:
      - door
      - entries
      - exits
    DraftNews:
      type: object
      properties:
        revision:
          type: integer
        has_changes:
          type: boolean
        approved:
          type: boolean
          description: Whether it is the same as the current, approved timeline.
        whole:
          type: boolean
          description: Whether `segments` replaces all that you hold.
        removed:
          type: array
          items:
            type: number
            format: double
          description: Drop the segments that start here.
        segments:
          type: array
          items:
            $ref: '#/components/schemas/DraftSegment'
          description: Then add these.
        collisions:
          type: array
          items:
            $ref: '#/components/schemas/Collision'
          description: What you wanted where someone else was first.
        others:
          type: array
          items:
            type: string
          description: Who else has edited it just now.
      required:
      - approved
      - collisions
      - has_changes
      - others
      - removed
      - revision
      - segments
      - whole
    DraftSegment:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        label:
          type: string
          format: uuid
        confidence:
          type: number
          format: double
          nullable: true
          description: The model's, until a person has checked it.
      required:
      - confidence
      - end
      - label
      - start
    EditRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
          description: Made by you. An edit that is sent again is not applied again.
        base:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The revision that you had when you made it.
        strokes:
          type: array
          items:
            $ref: '#/components/schemas/StrokeRequest'
          maxItems: 100000
        splits:
          type: array
          items:
            type: number
            format: double
            maximum: 604800
            minimum: -604800
          description: Times at which a segment becomes two.
          maxItems: 50000
        joins:
          type: array
          items:
            type: number
            format: double
            maximum: 604800
            minimum: -604800
          description: Times at which two segments with one label become one.
          maxItems: 50000
        settles:
          type: array
          items:
            type: string
            format: uuid
          description: Collisions to forget.
          maxItems: 900
      required:
      - base
      - id
    EditsRequest:
      type: object
      properties:
        since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The revision that you hold, so that only changes to it are
            sent.
        author:
          type: string
          format: uuid
          description: The member who made them. Any other login is refused.
        edits:
          type: array
          items:
            $ref: '#/components/schemas/EditRequest'
          maxItems: 100
      required:
      - edits
    EmailRequest:
      type: object
      properties:
        current:
          type: string
          writeOnly: true
          default: ''
          description: Your password, if you have one.
          maxLength: 500
        email:
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
      required:
      - email
    Enrolment:
      type: object
      properties:
        secret:
          type: string
        picture:
          type: string
          description: 'Its QR code, as a data: URL.'
      required:
      - picture
      - secret
    Entry:
      type: object
      properties:
        number:
          type: integer
          readOnly: true
        at:
          type: string
          format: date-time
        action:
          enum:
          - listed
          - viewed
          - watched
          - downloaded
          - created
          - changed
          - deleted
          - signed_in
          - signed_out
          - changed_access
          - ran_command
          type: string
          description: |-
            * `listed` - Listed
            * `viewed` - Viewed
            * `watched` - Watched
            * `downloaded` - Downloaded
            * `created` - Created
            * `changed` - Changed
            * `deleted` - Deleted
            * `signed_in` - Signed In
            * `signed_out` - Signed Out
            * `changed_access` - Changed Access
            * `ran_command` - Ran Command
          x-spec-enum-id: 0ce9dca2df5b374c
        outcome:
          enum:
          - done
          - refused
          - failed
          - begun
          type: string
          description: |-
            * `done` - Done
            * `refused` - Refused
            * `failed` - Failed
            * `begun` - Begun
          x-spec-enum-id: 6da5e31458f0fdfd
        member:
          type: string
          format: uuid
          nullable: true
          description: Who did it. None for a stranger and for the command line.
        username:
          type: string
          description: Theirs at the time, or the account that ran a command.
        token:
          type: string
          format: uuid
          nullable: true
          description: The API token that was used.
        address:
          type: string
        kind:
          type: string
          description: What it was done to, such as `recording`.
        subject:
          type: string
          format: uuid
          nullable: true
          description: Its id.
        case:
          type: string
          format: uuid
          nullable: true
          description: The case that it is, or belongs to.
        detail:
          type: string
          description: Such as the names of changed fields, but never their values.
        via:
          type: string
          description: The method and the route, or the command.
        status:
          type: integer
          minimum: 0
          nullable: true
          description: Of the HTTP answer.
        request:
          type: string
          format: uuid
          nullable: true
          description: The X-Request-ID, which the server's log has too.
      required:
      - action
      - address
      - at
      - case
      - detail
      - kind
      - member
      - number
      - outcome
      - request
      - status
      - subject
      - token
      - username
      - via
    ExportedTimeline:
      type: object
      properties:
        id:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
        track_name:
          type: string
        status:
          enum:
          - preliminary
          - final
          type: string
          description: |-
            * `preliminary` - preliminary
            * `final` - final
          x-spec-enum-id: c3bab0111b870cbb
        source:
          type: string
        model_version:
          type: string
          format: uuid
          nullable: true
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
      required:
      - id
      - model_version
      - segments
      - source
      - status
      - track
      - track_name
    ExportedTool:
      type: object
      properties:
        stream:
          type: string
        label:
          type: string
        side:
          type: string
          nullable: true
        seconds_in_view:
          type: number
          format: double
        status:
          enum:
          - preliminary
          - final
          type: string
          description: |-
            * `preliminary` - preliminary
            * `final` - final
          x-spec-enum-id: c3bab0111b870cbb
      required:
      - label
      - seconds_in_view
      - side
      - status
      - stream
    ExportedTremor:
      type: object
      properties:
        person:
          type: string
          format: uuid
          nullable: true
        person_name:
          type: string
          nullable: true
        stream:
          type: string
        side:
          type: string
        rms_m:
          type: number
          format: double
          nullable: true
        band_rms_m:
          type: number
          format: double
      required:
      - band_rms_m
      - person
      - person_name
      - rms_m
      - side
      - stream
    Feedback:
      type: object
      properties:
        people:
          type: array
          items:
            $ref: '#/components/schemas/PersonalFeedback'
        notice:
          type: string
          nullable: true
        procedure:
          type: string
          format: uuid
          nullable: true
      required:
      - notice
      - people
      - procedure
    Finding:
      type: object
      properties:
        title:
          type: string
        text:
          type: string
        tip:
          type: string
        metric:
          type: string
        label:
          type: string
          nullable: true
        unit:
          type: string
        value:
          type: number
          format: double
        reference_low:
          type: number
          format: double
        reference_high:
          type: number
          format: double
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        cases:
          type: integer
        people:
          type: integer
        weak:
          type: boolean
      required:
      - cases
      - end
      - label
      - metric
      - people
      - reference_high
      - reference_low
      - start
      - text
      - tip
      - title
      - unit
      - value
      - weak
    FinerStep:
      type: object
      properties:
        label:
          type: string
        start:
          type: number
          format: double
        end:
          type: number
          format: double
      required:
      - end
      - label
      - start
    FootagePart:
      type: object
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
        offset:
          type: number
          format: double
        duration:
          type: number
          format: double
      required:
      - duration
      - id
      - offset
      - url
    GeneralisedTremor:
      type: object
      properties:
        model:
          $ref: '#/components/schemas/TremorModel'
        bode:
          type: array
          items:
            $ref: '#/components/schemas/Bode'
        largest_pole:
          type: number
          format: double
        repaired:
          type: boolean
        recordings:
          type: integer
        people:
          type: integer
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LeftOutScore'
        improvement_pct:
          type: number
          format: double
          nullable: true
        skipped:
          type: array
          items:
            type: string
      required:
      - bode
      - improvement_pct
      - largest_pole
      - left_out
      - model
      - people
      - recordings
      - repaired
      - skipped
    Guide:
      type: object
      properties:
        procedure:
          type: string
          format: uuid
        procedure_name:
          type: string
        track:
          type: string
          format: uuid
          nullable: true
        cases:
          type: integer
        busy:
          type: integer
        labelled:
          type: integer
        labelled_wanted:
          type: integer
        to_label:
          type: string
          format: uuid
          nullable: true
        source:
          enum:
          - video
          - kinematics
          type: string
          description: |-
            * `video` - VIDEO
            * `kinematics` - KINEMATICS
          x-spec-enum-id: 4e6a78b9e09433d3
        model:
          type: string
          format: uuid
          nullable: true
        unnamed:
          type: array
          items:
            $ref: '#/components/schemas/GuideCase'
        references:
          type: integer
        references_wanted:
          type: integer
        possible_references:
          type: array
          items:
            $ref: '#/components/schemas/GuideCase'
        results:
          type: array
          items:
            $ref: '#/components/schemas/GuideCase'
        results_lacking_references:
          type: integer
      required:
      - busy
      - cases
      - labelled
      - labelled_wanted
      - model
      - possible_references
      - procedure
      - procedure_name
      - references
      - references_wanted
      - results
      - results_lacking_references
      - source
      - to_label
      - track
      - unnamed
    GuideCase:
      type: object
      properties:
        id:
          type: string
          format: uuid
        title:
          type: string
        filename:
          type: string
          nullable: true
        people:
          type: array
          items:
            type: string
        uncleared:
          type: array
          items:
            type: string
            format: uuid
      required:
      - filename
      - id
      - people
      - title
      - uncleared
    HandMetrics:
      type: object
      properties:
        path_length_m:
          type: number
          format: double
        idle_share:
          type: number
          format: double
        wrist_rotation_rad:
          type: number
          format: double
          nullable: true
        grip_actions:
          type: integer
          nullable: true
        movements:
          type: integer
        sparc:
          type: number
          format: double
          nullable: true
        log_dimensionless_jerk:
          type: number
          format: double
          nullable: true
        tracked_share:
          type: number
          format: double
      required:
      - grip_actions
      - idle_share
      - log_dimensionless_jerk
      - movements
      - path_length_m
      - sparc
      - tracked_share
      - wrist_rotation_rad
    HandSignals:
      type: object
      properties:
        time:
          type: array
          items:
            type: number
            format: double
        speed:
          type: array
          items:
            type: number
            format: double
            nullable: true
        grip:
          type: array
          items:
            type: number
            format: double
            nullable: true
          nullable: true
        x:
          type: array
          items:
            type: number
            format: double
            nullable: true
        y:
          type: array
          items:
            type: number
            format: double
            nullable: true
        z:
          type: array
          items:
            type: number
            format: double
            nullable: true
      required:
      - grip
      - speed
      - time
      - x
      - y
      - z
    Headcount:
      type: object
      properties:
        time:
          type: number
          format: double
        count:
          type: integer
          nullable: true
      required:
      - count
      - time
    HeatMap:
      type: object
      properties:
        origin_x:
          type: number
          format: double
        origin_y:
          type: number
          format: double
        cell:
          type: number
          format: double
        seconds:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
      required:
      - cell
      - origin_x
      - origin_y
      - seconds
    InstrumentSamplesRequest:
      type: object
      properties:
        position:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
              nullable: true
            nullable: true
        orientation:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
              nullable: true
            nullable: true
          nullable: true
        grip:
          type: array
          items:
            type: number
            format: double
            nullable: true
          nullable: true
      required:
      - position
    Invitation:
      type: object
      properties:
        reviewer:
          type: string
          format: uuid
        name:
          type: string
        status:
          enum:
          - waiting
          - rated
          - declined
          type: string
          description: |-
            * `waiting` - waiting
            * `rated` - rated
            * `declined` - declined
          x-spec-enum-id: 1ef97edfaa957e22
          readOnly: true
      required:
      - name
      - reviewer
      - status
    Job:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        kind:
          type: string
          readOnly: true
        title:
          type: string
          readOnly: true
        case:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        case_title:
          type: string
          readOnly: true
          nullable: true
        subject:
          type: string
          format: uuid
          readOnly: true
          description: The id of the recording, case, track or procedure worked on.
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          description: |-
            * `queued` - Queued
            * `running` - Running
            * `succeeded` - Succeeded
            * `failed` - Failed
            * `cancelled` - Cancelled
          x-spec-enum-id: 39844f2ee0454cf1
          readOnly: true
        progress:
          type: number
          format: double
          readOnly: true
          description: From 0 to 1.
        error:
          type: string
          readOnly: true
        queued_at:
          type: string
          format: date-time
          readOnly: true
        finished_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - case
      - case_title
      - error
      - finished_at
      - id
      - kind
      - progress
      - queued_at
      - status
      - subject
      - title
    KeyFigure:
      type: object
      properties:
        step:
          type: string
        metric:
          type: string
        name:
          type: string
        value:
          type: number
          format: double
        text:
          type: string
        reference_text:
          type: string
          nullable: true
        band:
          allOf:
          - $ref: '#/components/schemas/Band'
          nullable: true
        standing:
          enum:
          - meets
          - improving
          - outside
          - stuck
          - null
          type: string
          description: |-
            * `meets` - meets
            * `improving` - improving
            * `outside` - outside
            * `stuck` - stuck
          x-spec-enum-id: fa29f695ec06a275
          nullable: true
        case:
          type: string
          format: uuid
      required:
      - band
      - case
      - metric
      - name
      - reference_text
      - standing
      - step
      - text
      - value
    Label:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          maxLength: 100
        description:
          type: string
          maxLength: 300
        colour:
          type: string
          pattern: ^#[0-9a-fA-F]{6}$
          maxLength: 7
        key:
          type: string
          description: The letter or digit that sets it while labelling.
          maxLength: 1
      required:
      - colour
      - description
      - id
      - key
      - name
    LabelAgreement:
      type: object
      properties:
        label:
          type: string
          nullable: true
          description: Null is "no activity".
        first:
          type: number
          format: double
          description: Seconds that the first timeline gives it.
        second:
          type: number
          format: double
        both:
          type: number
          format: double
      required:
      - both
      - first
      - label
      - second
    LabelImportRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
        file:
          type: string
          format: binary
          description: A table of start, end and label; or JIGSAWS, Cholec80 or MultiBypass140.
        approved:
          type: boolean
          default: false
        add_labels:
          type: boolean
          default: false
          description: Add the labels that the track lacks. For admins.
      required:
      - case
      - file
      - track
    LabelRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          maxLength: 300
        colour:
          type: string
          minLength: 1
          pattern: ^#[0-9a-fA-F]{6}$
          maxLength: 7
        key:
          type: string
          description: The letter or digit that sets it while labelling.
          maxLength: 1
        absorbs:
          type: array
          items:
            type: string
            format: uuid
          writeOnly: true
          description: Labels of this track to merge into this one. Leave them out
            of the list.
          maxItems: 200
      required:
      - name
    LabelUse:
      type: object
      properties:
        id:
          type: string
          format: uuid
        cases:
          type: integer
          description: 0 where only a model or an earlier revision has it.
      required:
      - cases
      - id
    Layout:
      type: object
      properties:
        columns:
          type: array
          items:
            enum:
            - skip
            - time
            - time_ms
            - time_us
            - time_ns
            - left_x
            - left_y
            - left_z
            - left_qw
            - left_qx
            - left_qy
            - left_qz
            - left_r11
            - left_r12
            - left_r13
            - left_r21
            - left_r22
            - left_r23
            - left_r31
            - left_r32
            - left_r33
            - left_grip
            - right_x
            - right_y
            - right_z
            - right_qw
            - right_qx
            - right_qy
            - right_qz
            - right_r11
            - right_r12
            - right_r13
            - right_r21
            - right_r22
            - right_r23
            - right_r31
            - right_r32
            - right_r33
            - right_grip
            - x
            - y
            - z
            - qw
            - qx
            - qy
            - qz
            - r11
            - r12
            - r13
            - r21
            - r22
            - r23
            - r31
            - r32
            - r33
            - grip
            type: string
            description: |-
              * `skip` - skip
              * `time` - time
              * `time_ms` - time_ms
              * `time_us` - time_us
              * `time_ns` - time_ns
              * `left_x` - left_x
              * `left_y` - left_y
              * `left_z` - left_z
              * `left_qw` - left_qw
              * `left_qx` - left_qx
              * `left_qy` - left_qy
              * `left_qz` - left_qz
              * `left_r11` - left_r11
              * `left_r12` - left_r12
              * `left_r13` - left_r13
              * `left_r21` - left_r21
              * `left_r22` - left_r22
              * `left_r23` - left_r23
              * `left_r31` - left_r31
              * `left_r32` - left_r32
              * `left_r33` - left_r33
              * `left_grip` - left_grip
              * `right_x` - right_x
              * `right_y` - right_y
              * `right_z` - right_z
              * `right_qw` - right_qw
              * `right_qx` - right_qx
              * `right_qy` - right_qy
              * `right_qz` - right_qz
              * `right_r11` - right_r11
              * `right_r12` - right_r12
              * `right_r13` - right_r13
              * `right_r21` - right_r21
              * `right_r22` - right_r22
              * `right_r23` - right_r23
              * `right_r31` - right_r31
              * `right_r32` - right_r32
              * `right_r33` - right_r33
              * `right_grip` - right_grip
              * `x` - x
              * `y` - y
              * `z` - z
              * `qw` - qw
              * `qx` - qx
              * `qy` - qy
              * `qz` - qz
              * `r11` - r11
              * `r12` - r12
              * `r13` - r13
              * `r21` - r21
              * `r22` - r22
              * `r23` - r23
              * `r31` - r31
              * `r32` - r32
              * `r33` - r33
              * `grip` - grip
            x-spec-enum-id: 00f1d4a16e0b51f1
          nullable: true
        rate:
          type: number
          format: double
          minimum: 0.01
          nullable: true
          description: In hertz.
        units:
          enum:
          - m
          - cm
          - mm
          - um
          - null
          type: string
          description: |-
            * `m` - m
            * `cm` - cm
            * `mm` - mm
            * `um` - um
          x-spec-enum-id: 70ba022c3f009539
          nullable: true
      required:
      - columns
      - rate
      - units
    LayoutRequest:
      type: object
      properties:
        columns:
          type: array
          items:
            enum:
            - skip
            - time
            - time_ms
            - time_us
            - time_ns
            - left_x
            - left_y
            - left_z
            - left_qw
            - left_qx
            - left_qy
            - left_qz
            - left_r11
            - left_r12
            - left_r13
            - left_r21
            - left_r22
            - left_r23
            - left_r31
            - left_r32
            - left_r33
            - left_grip
            - right_x
            - right_y
            - right_z
            - right_qw
            - right_qx
            - right_qy
            - right_qz
            - right_r11
            - right_r12
            - right_r13
            - right_r21
            - right_r22
            - right_r23
            - right_r31
            - right_r32
            - right_r33
            - right_grip
            - x
            - y
            - z
            - qw
            - qx
            - qy
            - qz
            - r11
            - r12
            - r13
            - r21
            - r22
            - r23
            - r31
            - r32
            - r33
            - grip
            type: string
            description: |-
              * `skip` - skip
              * `time` - time
              * `time_ms` - time_ms
              * `time_us` - time_us
              * `time_ns` - time_ns
              * `left_x` - left_x
              * `left_y` - left_y
              * `left_z` - left_z
              * `left_qw` - left_qw
              * `left_qx` - left_qx
              * `left_qy` - left_qy
              * `left_qz` - left_qz
              * `left_r11` - left_r11
              * `left_r12` - left_r12
              * `left_r13` - left_r13
              * `left_r21` - left_r21
              * `left_r22` - left_r22
              * `left_r23` - left_r23
              * `left_r31` - left_r31
              * `left_r32` - left_r32
              * `left_r33` - left_r33
              * `left_grip` - left_grip
              * `right_x` - right_x
              * `right_y` - right_y
              * `right_z` - right_z
              * `right_qw` - right_qw
              * `right_qx` - right_qx
              * `right_qy` - right_qy
              * `right_qz` - right_qz
              * `right_r11` - right_r11
              * `right_r12` - right_r12
              * `right_r13` - right_r13
              * `right_r21` - right_r21
              * `right_r22` - right_r22
              * `right_r23` - right_r23
              * `right_r31` - right_r31
              * `right_r32` - right_r32
              * `right_r33` - right_r33
              * `right_grip` - right_grip
              * `x` - x
              * `y` - y
              * `z` - z
              * `qw` - qw
              * `qx` - qx
              * `qy` - qy
              * `qz` - qz
              * `r11` - r11
              * `r12` - r12
              * `r13` - r13
              * `r21` - r21
              * `r22` - r22
              * `r23` - r23
              * `r31` - r31
              * `r32` - r32
              * `r33` - r33
              * `grip` - grip
            x-spec-enum-id: 00f1d4a16e0b51f1
          nullable: true
        rate:
          type: number
          format: double
          maximum: 100000
          minimum: 0.01
          nullable: true
          description: In hertz.
        units:
          enum:
          - m
          - cm
          - mm
          - um
          - null
          type: string
          description: |-
            * `m` - m
            * `cm` - cm
            * `mm` - mm
            * `um` - um
          x-spec-enum-id: 70ba022c3f009539
          nullable: true
    LeftOut:
      type: object
      properties:
        reason:
          enum:
          - pause
          - dropout
          - empty
          - jump
          - repeated
          type: string
          description: |-
            * `pause` - pause
            * `dropout` - dropout
            * `empty` - empty
            * `jump` - jump
            * `repeated` - repeated
          x-spec-enum-id: a8c5648dfd254f56
        side:
          enum:
          - left
          - right
          - single
          - null
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
          nullable: true
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        samples:
          type: integer
      required:
      - end
      - reason
      - samples
      - side
      - start
    LeftOutRequest:
      type: object
      properties:
        reason:
          enum:
          - pause
          - dropout
          - empty
          - jump
          - repeated
          type: string
          description: |-
            * `pause` - pause
            * `dropout` - dropout
            * `empty` - empty
            * `jump` - jump
            * `repeated` - repeated
          x-spec-enum-id: a8c5648dfd254f56
        side:
          enum:
          - left
          - right
          - single
          - null
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
          nullable: true
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        samples:
          type: integer
      required:
      - end
      - reason
      - samples
      - side
      - start
    LeftOutScore:
      type: object
      properties:
        person:
          type: string
          format: uuid
        person_name:
          type: string
        recordings:
          type: integer
        improvement_pct:
          type: number
          format: double
      required:
      - improvement_pct
      - person
      - person_name
      - recordings
    LineUpRequest:
      type: object
      properties:
        offset:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
          description: Where it is to start, on the case's clock as that is now. May
            be below 0.
      required:
      - offset
    Link:
      type: object
      properties:
        purpose:
          enum:
          - invitation
          - reset
          - email
          type: string
          description: |-
            * `invitation` - Invitation
            * `reset` - Reset
            * `email` - Email
          x-spec-enum-id: 668f503aad4c1850
          readOnly: true
        username:
          type: string
          readOnly: true
        organization:
          type: string
          readOnly: true
      required:
      - organization
      - purpose
      - username
    LinkRequest:
      type: object
      properties:
        secret:
          type: string
          writeOnly: true
          minLength: 1
          description: 'What follows the link''s #.'
          maxLength: 200
      required:
      - secret
    Mark:
      type: object
      properties:
        start:
          type: number
          format: double
          minimum: 0
          default: 0.0
          description: Seconds into this recording, not on the case's clock.
        end:
          type: number
          format: double
          minimum: 0
          nullable: true
          description: Null for the video's end.
        rectangle:
          allOf:
          - $ref: '#/components/schemas/Rectangle'
          nullable: true
          description: Null for the whole picture.
      required:
      - end
      - rectangle
      - start
    MarkRequest:
      type: object
      properties:
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          default: 0.0
          description: Seconds into this recording, not on the case's clock.
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
          description: Null for the video's end.
        rectangle:
          allOf:
          - $ref: '#/components/schemas/RectangleRequest'
          nullable: true
          description: Null for the whole picture.
    MarkedTime:
      type: object
      properties:
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/OperatorRange'
          description: Everyone's, as they now are.
        contested:
          type: array
          items:
            $ref: '#/components/schemas/OperatorRange'
          description: What was asked for, but stays another participant's.
      required:
      - contested
      - ranges
    Marking:
      type: object
      properties:
        marks:
          type: array
          items:
            $ref: '#/components/schemas/Mark'
        revision:
          type: string
        is_blanking:
          type: boolean
          description: The marks are saved, and not yet blanked.
        clears_when_blanked:
          type: boolean
        job:
          type: string
          format: uuid
          nullable: true
          description: The one that blanks them.
        can_add:
          type: boolean
        can_remove:
          type: boolean
          description: 'Or make smaller: for the uploader and admins.'
      required:
      - can_add
      - can_remove
      - clears_when_blanked
      - is_blanking
      - job
      - marks
      - revision
    Member:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        username:
          type: string
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        person:
          type: string
          format: uuid
          description: Without it, a new person.
        is_active:
          type: boolean
        email:
          description: For invitations, lost passwords and requests for review.
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        last_login:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        email_confirmed:
          type: boolean
          readOnly: true
          description: An admin gave it, or a link sent to it was used.
        has_joined:
          type: boolean
          readOnly: true
          description: They have a password, or have used the provider.
        has_second_factor:
          type: boolean
          readOnly: true
        link_expires_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Of their latest unused invitation or reset.
      required:
      - email
      - email_confirmed
      - has_joined
      - has_second_factor
      - id
      - is_active
      - last_login
      - link_expires_at
      - person
      - role
      - username
    MemberRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        person:
          type: string
          format: uuid
          description: Without it, a new person.
        is_active:
          type: boolean
        email:
          description: For invitations, lost passwords and requests for review.
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        password:
          type: string
          writeOnly: true
          minLength: 1
          description: Without it, invite them.
          maxLength: 500
      required:
      - role
      - username
    MetricSeries:
      type: object
      properties:
        step:
          $ref: '#/components/schemas/Step'
        metric:
          type: string
        sides:
          type: array
          items:
            type: string
        name:
          type: string
        unit:
          type: string
        decimals:
          type: integer
        higher_is_better:
          type: boolean
        values:
          type: array
          items:
            type: number
            format: double
            nullable: true
        band:
          allOf:
          - $ref: '#/components/schemas/Band'
          nullable: true
        peers:
          allOf:
          - $ref: '#/components/schemas/Peers'
          nullable: true
        trend:
          enum:
          - better
          - worse
          - unclear
          - too few
          type: string
          description: |-
            * `better` - better
            * `worse` - worse
            * `unclear` - unclear
            * `too few` - too few
          x-spec-enum-id: 5ddb1d81b7e14baf
        standing:
          enum:
          - meets
          - improving
          - outside
          - stuck
          - null
          type: string
          description: |-
            * `meets` - meets
            * `improving` - improving
            * `outside` - outside
            * `stuck` - stuck
          x-spec-enum-id: fa29f695ec06a275
          nullable: true
        text:
          type: string
      required:
      - band
      - decimals
      - higher_is_better
      - metric
      - name
      - peers
      - sides
      - standing
      - step
      - text
      - trend
      - unit
      - values
    Metrics:
      type: object
      properties:
        duration_s:
          type: number
          format: double
        hands:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/HandMetrics'
        both_hands_share:
          type: number
          format: double
          nullable: true
        repeated_attempts:
          type: integer
          nullable: true
        pause_share:
          type: number
          format: double
          nullable: true
      required:
      - both_hands_share
      - duration_s
      - hands
      - pause_share
      - repeated_attempts
    ModelImportRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: What `export/` gave, or a zip of a folder from `maneuvra train`.
        track:
          type: string
          format: uuid
        add_labels:
          type: boolean
          default: false
          description: Adds those that the track lacks. For admins.
      required:
      - file
      - track
    ModelReport:
      type: object
      properties:
        scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
        cases:
          type: array
          items:
            $ref: '#/components/schemas/ScoredCase'
        shown:
          type: array
          items:
            $ref: '#/components/schemas/ShownCase'
        comparison:
          allOf:
          - $ref: '#/components/schemas/VersionComparison'
          nullable: true
      required:
      - cases
      - comparison
      - scores
      - shown
    ModelVersion:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          readOnly: true
        procedure:
          type: string
          format: uuid
          readOnly: true
        number:
          type: integer
          readOnly: true
        is_active:
          type: boolean
          readOnly: true
          default: false
        held_back:
          type: string
          readOnly: true
          description: Why it was not activated when it arrived.
        simulated:
          type: boolean
          readOnly: true
        imported:
          type: boolean
          readOnly: true
        card:
          allOf:
          - $ref: '#/components/schemas/Card'
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        track:
          type: string
          format: uuid
          readOnly: true
        source:
          enum:
          - video
          - kinematics
          type: string
          x-spec-enum-id: acce39980a86145f
          readOnly: true
          default: kinematics
          description: |-
            What it must be given.

            * `video` - Video
            * `kinematics` - Kinematics
        is_online:
          type: boolean
          readOnly: true
          default: false
          description: It answers streams, and labels no case.
        is_second_choice:
          type: boolean
          readOnly: true
          description: It scores clearly worse than the track's other active model,
            which is asked first.
      required:
      - card
      - created_at
      - held_back
      - id
      - imported
      - is_active
      - is_online
      - is_second_choice
      - name
      - number
      - procedure
      - simulated
      - source
      - track
    Modelling:
      type: object
      properties:
        scored_on:
          enum:
          - second half
          - second recording
          type: string
          description: |-
            * `second half` - second half
            * `second recording` - second recording
          x-spec-enum-id: a1a695929434988b
        fitted_seconds:
          type: number
          format: double
        scored_seconds:
          type: number
          format: double
        last_value_rmse:
          type: number
          format: double
        scores:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Score'
        sweep:
          type: object
          additionalProperties:
            type: array
            items:
              $ref: '#/components/schemas/Score'
        model:
          $ref: '#/components/schemas/TremorModel'
        bode:
          type: array
          items:
            $ref: '#/components/schemas/Bode'
        whiteness:
          $ref: '#/components/schemas/Axes'
      required:
      - bode
      - fitted_seconds
      - last_value_rmse
      - model
      - scored_on
      - scored_seconds
      - scores
      - sweep
      - whiteness
    NewAssessmentRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        rubric:
          type: string
          format: uuid
        person:
          type: string
          format: uuid
          description: Without it, the lone participant.
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
          description: Without a range, all of the person's time.
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
      required:
      - case
      - rubric
    NewLink:
      type: object
      properties:
        by_mail:
          type: boolean
          default: true
          description: If the site sends mail and the address is confirmed.
        purpose:
          enum:
          - invitation
          - reset
          - email
          type: string
          description: |-
            * `invitation` - Invitation
            * `reset` - Reset
            * `email` - Email
          x-spec-enum-id: 668f503aad4c1850
          readOnly: true
        url:
          type: string
          readOnly: true
          nullable: true
          description: Shown this once; null if it is emailed.
        expires_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - by_mail
      - expires_at
      - purpose
      - url
    NewLinkRequest:
      type: object
      properties:
        by_mail:
          type: boolean
          default: true
          description: If the site sends mail and the address is confirmed.
    NewMarksRequest:
      type: object
      properties:
        marks:
          type: array
          items:
            $ref: '#/components/schemas/MarkRequest'
          description: All, the saved ones too.
          maxItems: 500
        revision:
          type: string
          minLength: 1
          description: As it was read, so that nobody drops marks that they have not
            seen.
        clear:
          type: boolean
          default: false
          description: Also clears the footage, once it is blanked.
      required:
      - marks
      - revision
    NewOnlineStreamRequest:
      type: object
      properties:
        track:
          type: string
          format: uuid
        simulated:
          type: boolean
          default: false
          description: Needed for a model of simulated cases.
      required:
      - track
    NewPasswordRequest:
      type: object
      properties:
        secret:
          type: string
          minLength: 1
          maxLength: 200
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 500
      required:
      - password
      - secret
    NewRecordingRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        kind:
          enum:
          - video
          - kinematics
          - room_video
          - room_detections
          type: string
          x-spec-enum-id: ec26843d26f70a45
          description: |-
            By default, from the file's name.

            * `video` - Video
            * `kinematics` - Kinematics
            * `room_video` - Video
            * `room_detections` - Detections
        stream:
          type: string
          minLength: 1
          description: By default, a stream of its own.
          maxLength: 100
        part:
          type: integer
          maximum: 9999
          minimum: 0
        offset:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
          description: By default, the end of the part before.
        camera:
          type: string
          format: uuid
          description: Makes it a room's recording, for admins alone.
        fps:
          type: number
          format: double
          maximum: 1000
          minimum: 0.1
          description: Of the video that detections were made from.
        image_width:
          type: integer
          maximum: 16384
          minimum: 16
        image_height:
          type: integer
          maximum: 16384
          minimum: 16
        file:
          type: string
          format: binary
      required:
      - case
      - file
    NewReviewRequestRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        rubric:
          type: string
          format: uuid
        person:
          type: string
          format: uuid
          description: Without it, the lone participant.
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
          description: Without a range, all of the person's time.
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          nullable: true
        reviewers:
          type: array
          items:
            type: string
            format: uuid
          description: Ids from `reviewers/`. Without any, all faculty are asked.
          maxItems: 20
        message:
          type: string
          maxLength: 2000
      required:
      - case
      - rubric
    NewToken:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        member:
          type: string
          format: uuid
          description: A service account. Without it, you.
        read_only:
          type: boolean
          description: It may only GET, HEAD and OPTIONS.
        created_at:
          type: string
          format: date-time
          readOnly: true
        expires_at:
          type: string
          format: date-time
          readOnly: true
        last_used_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: To within five minutes.
        secret:
          type: string
          readOnly: true
          description: Shown this once.
      required:
      - created_at
      - expires_at
      - id
      - last_used_at
      - member
      - name
      - read_only
      - secret
    NextStep:
      type: object
      properties:
        step:
          enum:
          - code
          - setup
          - null
          type: string
          x-spec-enum-id: e0a309c7faaa4695
          nullable: true
          description: |-
            Give a code, or set a second factor up.

            * `code` - code
            * `setup` - setup
      required:
      - step
    Occurrence:
      type: object
      properties:
        label:
          type: string
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        metrics:
          $ref: '#/components/schemas/Metrics'
        complete:
          type: boolean
      required:
      - complete
      - end
      - label
      - metrics
      - start
    OnlineStream:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        model_version:
          type: string
          format: uuid
        inputs:
          type: array
          items:
            type: string
          description: What each chunk must have.
        next_number:
          type: integer
          minimum: 0
          description: Of the chunk that it waits for.
        answer:
          allOf:
          - $ref: '#/components/schemas/Answer'
          nullable: true
          readOnly: true
          description: To the latest chunk.
        created_at:
          type: string
          format: date-time
          readOnly: true
        expires_at:
          type: string
          format: date-time
          description: Each chunk puts it off.
      required:
      - answer
      - created_at
      - expires_at
      - id
      - inputs
      - model_version
      - next_number
    Operator:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        dominant_hand:
          type: string
      required:
      - dominant_hand
      - id
      - name
    OperatorRange:
      type: object
      properties:
        person:
          type: string
          format: uuid
        person_name:
          type: string
          readOnly: true
        start:
          type: number
          format: double
          minimum: 0
        end:
          type: number
          format: double
          minimum: 0
      required:
      - end
      - person
      - person_name
      - start
    OperatorRangeRequest:
      type: object
      properties:
        person:
          type: string
          format: uuid
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
      required:
      - end
      - person
      - start
    Operators:
      type: object
      properties:
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/OperatorRange'
      required:
      - ranges
    OperatorsRequest:
      type: object
      properties:
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/OperatorRangeRequest'
      required:
      - ranges
    Organization:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        simulated:
          type: boolean
      required:
      - id
      - name
      - simulated
    OwnPasswordRequest:
      type: object
      properties:
        current:
          type: string
          writeOnly: true
          default: ''
          description: Your password, if you have one.
          maxLength: 500
    OwnTimeRequest:
      type: object
      properties:
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/StretchRequest'
      required:
      - ranges
    PaginatedAssessmentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Assessment'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCameraList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Camera'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCaseList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Case'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCommentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Comment'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDeliveryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDetectorList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Detector'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedEntryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedJobList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedMemberList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedModelVersionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ModelVersion'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedOnlineStreamList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/OnlineStream'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedPersonList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Person'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedProcedureList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Procedure'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRatingList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rating'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRecordingList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Recording'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedReviewRequestList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReviewRequest'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedReviewerList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Reviewer'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRevisionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Revision'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRoomList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Room'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRubricList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Rubric'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRubricVersionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RubricVersion'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedServiceAccountList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ServiceAccount'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTimelineDraftList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TimelineDraft'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTimelineList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Timeline'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTokenList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTremorGroupList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TremorGroup'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedWebhookList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next:
          type: string
          format: uri
          nullable: true
    PairAlignment:
      type: object
      properties:
        warp:
          $ref: '#/components/schemas/Warp'
        clues:
          type: array
          items:
            enum:
            - motion
            - segments
            type: string
            description: |-
              * `motion` - motion
              * `segments` - segments
            x-spec-enum-id: 429e48e3ff469e44
        overlay:
          allOf:
          - $ref: '#/components/schemas/PathOverlay'
          nullable: true
      required:
      - clues
      - overlay
      - warp
    PairedScore:
      type: object
      properties:
        name:
          type: string
        own:
          type: number
          format: double
        other:
          type: number
          format: double
      required:
      - name
      - other
      - own
    Passage:
      type: object
      properties:
        time:
          type: number
          format: double
        person:
          type: integer
        door:
          type: string
        entering:
          type: boolean
      required:
      - door
      - entering
      - person
      - time
    PasswordChangeRequest:
      type: object
      properties:
        current:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 500
        new:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 500
      required:
      - current
      - new
    PatchedCameraRequest:
      type: object
      properties:
        room:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 60
    PatchedCaseRequest:
      type: object
      properties:
        title:
          type: string
          maxLength: 200
        date:
          type: string
          format: date
        tags:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          maxItems: 50
        external_id:
          type: string
          maxLength: 200
        procedure:
          type: string
          format: uuid
          nullable: true
        participants:
          type: array
          items:
            type: string
            format: uuid
          description: A trainee's new case defaults to them.
        is_reference:
          type: boolean
        room:
          type: string
          format: uuid
          nullable: true
    PatchedCommentTextRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          description: Empty where it was deleted and its replies remain.
          maxLength: 5000
    PatchedExerciseRequest:
      type: object
      properties:
        stream:
          type: string
          minLength: 1
          maxLength: 100
        side:
          enum:
          - left
          - right
          - single
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
        condition:
          type: string
          maxLength: 60
        task:
          enum:
          - holding
          - moving
          - null
          type: string
          x-spec-enum-id: 9ee65b208e55a18a
          nullable: true
          description: |-
            Of the instruments that `stream` and `side` match. With null, their motion decides.

            * `holding` - holding
            * `moving` - moving
    PatchedMemberRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        person:
          type: string
          format: uuid
          description: Without it, a new person.
        is_active:
          type: boolean
        email:
          description: For invitations, lost passwords and requests for review.
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        password:
          type: string
          writeOnly: true
          minLength: 1
          description: Without it, invite them.
          maxLength: 500
    PatchedPersonRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        dominant_hand:
          enum:
          - left
          - right
          - ''
          type: string
          description: |-
            * `left` - Left
            * `right` - Right
          x-spec-enum-id: 31d916348c0ebaf3
    PatchedProcedureRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        involves_patient:
          type: boolean
          default: true
        tracks:
          type: array
          items:
            $ref: '#/components/schemas/TrackRequest'
        revision:
          type: string
          minLength: 1
          description: Send back the one that you read, and a change made since is
            a 409. Removing anything needs it.
    PatchedRecordingRequest:
      type: object
      description: Takes the annotations of RecordingViewSet's queryset.
      properties:
        stream:
          type: string
          minLength: 1
          maxLength: 100
        part:
          type: integer
          maximum: 9999
          minimum: 0
        offset:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
          nullable: true
          description: Case time = recording time + offset. Null places it again.
        fps:
          type: number
          format: double
          maximum: 1000
          minimum: 0.1
          nullable: true
          description: Of detections.
    PatchedRoomRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        width:
          type: number
          format: double
          maximum: 200
          minimum: 1
        length:
          type: number
          format: double
          maximum: 200
          minimum: 1
        origin_x:
          type: number
          format: double
          maximum: 1000
          minimum: -1000
          description: Of the plan's left edge.
        origin_y:
          type: number
          format: double
          maximum: 1000
          minimum: -1000
          description: Of its bottom edge.
        zones:
          type: array
          items:
            $ref: '#/components/schemas/ZoneRequest'
          maxItems: 40
    PatchedRubricRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        retired:
          type: boolean
          description: It keeps its ratings, and is offered for no new ones.
        credit:
          type: string
          maxLength: 300
        items:
          type: array
          items:
            $ref: '#/components/schemas/RubricItemRequest'
          maxItems: 50
    PatchedServiceAccountRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        is_active:
          type: boolean
    PatchedWebhookRequest:
      type: object
      properties:
        name:
          type: string
          maxLength: 100
        url:
          type: string
          minLength: 1
          maxLength: 2000
        events:
          type: array
          items:
            enum:
            - case.created
            - case.updated
            - case.deleted
            - case.finished
            type: string
            description: |-
              * `case.created` - case.created
              * `case.updated` - case.updated
              * `case.deleted` - case.deleted
              * `case.finished` - case.finished
            x-spec-enum-id: 4803255e0e47f73d
          description: By default, all.
          minItems: 1
        is_paused:
          type: boolean
          description: Its events wait until it is resumed.
    PathOverlay:
      type: object
      properties:
        own:
          $ref: '#/components/schemas/Signals'
        reference:
          $ref: '#/components/schemas/Signals'
        mirrored:
          type: boolean
      required:
      - mirrored
      - own
      - reference
    Peers:
      type: object
      properties:
        about:
          type: number
          format: double
        at_least:
          type: integer
      required:
      - about
      - at_least
    Performance:
      type: object
      properties:
        whole:
          $ref: '#/components/schemas/Metrics'
        occurrences:
          type: array
          items:
            $ref: '#/components/schemas/Occurrence'
        complete:
          type: boolean
      required:
      - complete
      - occurrences
      - whole
    Period:
      type: object
      properties:
        name:
          type: string
        start:
          type: number
          format: double
        seconds:
          type: number
          format: double
        entries:
          type: integer
        exits:
          type: integer
        per_hour:
          type: number
          format: double
        mean_headcount:
          type: number
          format: double
        doors:
          type: array
          items:
            $ref: '#/components/schemas/DoorCount'
      required:
      - doors
      - entries
      - exits
      - mean_headcount
      - name
      - per_hour
      - seconds
      - start
    Person:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        dominant_hand:
          enum:
          - left
          - right
          - ''
          type: string
          description: |-
            * `left` - Left
            * `right` - Right
          x-spec-enum-id: 31d916348c0ebaf3
      required:
      - dominant_hand
      - id
      - name
    PersonRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        dominant_hand:
          enum:
          - left
          - right
          - ''
          type: string
          description: |-
            * `left` - Left
            * `right` - Right
          x-spec-enum-id: 31d916348c0ebaf3
      required:
      - name
    PersonalFeedback:
      type: object
      properties:
        person:
          allOf:
          - $ref: '#/components/schemas/Operator'
          nullable: true
        performance:
          $ref: '#/components/schemas/Performance'
        advice:
          $ref: '#/components/schemas/Advice'
        phases:
          allOf:
          - $ref: '#/components/schemas/PhaseDurations'
          nullable: true
        examples:
          type: array
          items:
            type: string
      required:
      - advice
      - examples
      - performance
      - person
      - phases
    PhaseDuration:
      type: object
      properties:
        label:
          type: string
        seconds:
          type: number
          format: double
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        complete:
          type: boolean
        reference:
          allOf:
          - $ref: '#/components/schemas/PhaseReference'
          nullable: true
        has_example:
          type: boolean
      required:
      - complete
      - end
      - has_example
      - label
      - reference
      - seconds
      - start
    PhaseDurations:
      type: object
      properties:
        track_name:
          type: string
        phases:
          type: array
          items:
            $ref: '#/components/schemas/PhaseDuration'
        notice:
          type: string
          nullable: true
      required:
      - notice
      - phases
      - track_name
    PhaseReference:
      type: object
      properties:
        low:
          type: number
          format: double
        typical:
          type: number
          format: double
        high:
          type: number
          format: double
        verdict:
          enum:
          - shorter
          - within
          - longer
          type: string
          description: |-
            * `shorter` - shorter
            * `within` - within
            * `longer` - longer
          x-spec-enum-id: 487c6e0fcfc3898e
        cases:
          type: integer
        people:
          type: integer
      required:
      - cases
      - high
      - low
      - people
      - typical
      - verdict
    PictureRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
      required:
      - file
    PlanZone:
      type: object
      properties:
        name:
          type: string
        kind:
          enum:
          - sterile
          - door
          - other
          type: string
          description: |-
            * `sterile` - sterile
            * `door` - door
            * `other` - other
          x-spec-enum-id: 087da0a2ceff6bbe
        outline:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
      required:
      - kind
      - name
      - outline
    Point:
      type: object
      properties:
        pixel:
          type: array
          items:
            type: number
            format: double
        floor:
          type: array
          items:
            type: number
            format: double
        error_cm:
          type: number
          format: double
          nullable: true
      required:
      - error_cm
      - floor
      - pixel
    Preview:
      type: object
      properties:
        suggested:
          $ref: '#/components/schemas/Layout'
        roles:
          type: array
          items:
            type: string
          readOnly: true
        header:
          type: array
          items:
            type: string
          nullable: true
        rows:
          type: array
          items:
            type: array
            items:
              type: string
        signature:
          type: string
      required:
      - header
      - roles
      - rows
      - signature
      - suggested
    Problem:
      type: object
      properties:
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: Messages by field.
      required:
      - detail
      - status
      - title
    Procedure:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        involves_patient:
          type: boolean
          default: true
        tracks:
          type: array
          items:
            $ref: '#/components/schemas/Track'
        revision:
          type: string
          description: Send back the one that you read, and a change made since is
            a 409. Removing anything needs it.
      required:
      - id
      - involves_patient
      - name
      - revision
      - tracks
    ProcedureOptions:
      type: object
      properties:
        templates:
          type: array
          items:
            $ref: '#/components/schemas/ProcedureTemplate'
          description: Each can be posted to procedures/ as it is.
        colours:
          type: array
          items:
            type: string
          description: The defaults, in order.
        keys:
          type: array
          items:
            type: string
          description: Those that a label may have, in order.
      required:
      - colours
      - keys
      - templates
    ProcedureRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        involves_patient:
          type: boolean
          default: true
        tracks:
          type: array
          items:
            $ref: '#/components/schemas/TrackRequest'
        revision:
          type: string
          minLength: 1
          description: Send back the one that you read, and a change made since is
            a 409. Removing anything needs it.
      required:
      - name
    ProcedureTemplate:
      type: object
      properties:
        name:
          type: string
        summary:
          type: string
        involves_patient:
          type: boolean
        tracks:
          type: array
          items:
            $ref: '#/components/schemas/TemplateTrack'
      required:
      - involves_patient
      - name
      - summary
      - tracks
    Progress:
      type: object
      properties:
        person:
          type: string
          format: uuid
        person_name:
          type: string
        courses:
          type: array
          items:
            $ref: '#/components/schemas/Course'
        course:
          allOf:
          - $ref: '#/components/schemas/Course'
          nullable: true
        cases:
          type: array
          items:
            $ref: '#/components/schemas/ProgressCase'
        highlights:
          type: array
          items:
            type: string
        series:
          type: array
          items:
            $ref: '#/components/schemas/MetricSeries'
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/ScoreSeries'
        hidden_ratings:
          type: integer
        steadiness:
          type: array
          items:
            $ref: '#/components/schemas/ScoreSeries'
        notice:
          type: string
          nullable: true
      required:
      - cases
      - course
      - courses
      - hidden_ratings
      - highlights
      - notice
      - person
      - person_name
      - ratings
      - series
      - steadiness
    ProgressCase:
      type: object
      properties:
        id:
          type: string
          format: uuid
        date:
          type: string
          format: date
        title:
          type: string
      required:
      - date
      - id
      - title
    Provider:
      type: object
      properties:
        url:
          type: string
          readOnly: true
      required:
      - url
    ProviderRequest:
      type: object
      properties:
        next:
          type: string
          writeOnly: true
          minLength: 1
          default: /
          description: The path to come back to.
          maxLength: 2000
        secret:
          type: string
          writeOnly: true
          minLength: 1
          description: Of an invitation.
          maxLength: 200
    QueueState:
      type: object
      properties:
        name:
          type: string
        has_work:
          type: boolean
        has_worker:
          type: boolean
      required:
      - has_work
      - has_worker
      - name
    Queues:
      type: object
      properties:
        queues:
          type: array
          items:
            $ref: '#/components/schemas/QueueState'
      required:
      - queues
    RatedCase:
      type: object
      properties:
        rubric:
          type: string
        version:
          type: integer
        case:
          type: string
          format: uuid
        percent:
          type: number
          format: double
      required:
      - case
      - percent
      - rubric
      - version
    RaterAgreement:
      type: object
      properties:
        comparisons:
          type: integer
        same:
          type: integer
        within_one:
          type: integer
        apart:
          type: array
          items:
            type: string
      required:
      - apart
      - comparisons
      - same
      - within_one
    Rating:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        assessment:
          type: string
          format: uuid
        person_name:
          type: string
          readOnly: true
        rubric:
          type: string
          readOnly: true
        version:
          type: integer
          readOnly: true
        scores:
          type: object
          additionalProperties:
            type: integer
            nullable: true
          description: By item name. Null is "not observed".
        note:
          type: string
          maxLength: 5000
        created_at:
          type: string
          format: date-time
          readOnly: true
        case:
          type: string
          format: uuid
          readOnly: true
        person:
          type: string
          format: uuid
          readOnly: true
        rater:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        source_name:
          type: string
          readOnly: true
          description: Its rater's name, or where it was imported from.
        simulated:
          type: boolean
          readOnly: true
        total:
          type: integer
          readOnly: true
          description: The sum of the observed items.
        maximum:
          type: integer
          readOnly: true
          description: The highest total that the observed items allow.
        share:
          type: number
          format: double
          readOnly: true
          description: From 0, the lowest total that the observed items allow, to
            1, the highest.
      required:
      - assessment
      - case
      - created_at
      - id
      - maximum
      - note
      - person
      - person_name
      - rater
      - rubric
      - scores
      - share
      - simulated
      - source_name
      - total
      - version
    RatingDraft:
      type: object
      properties:
        scores:
          type: object
          additionalProperties:
            type: integer
            nullable: true
          description: By item name. Null is "not observed".
        note:
          type: string
          maxLength: 5000
      required:
      - note
      - scores
    RatingDraftRequest:
      type: object
      properties:
        scores:
          type: object
          additionalProperties:
            type: integer
            nullable: true
          description: By item name. Null is "not observed".
        note:
          type: string
          maxLength: 5000
      required:
      - scores
    RatingRequest:
      type: object
      properties:
        assessment:
          type: string
          format: uuid
        scores:
          type: object
          additionalProperties:
            type: integer
            nullable: true
          description: By item name. Null is "not observed".
        note:
          type: string
          maxLength: 5000
      required:
      - assessment
      - scores
    Reanalysis:
      type: object
      properties:
        done:
          type: integer
        waiting:
          type: integer
        stopped:
          type: integer
        passed_over:
          type: integer
        by_people:
          type: integer
      required:
      - by_people
      - done
      - passed_over
      - stopped
      - waiting
    Recipe:
      type: object
      properties:
        architecture:
          enum:
          - convolutional_lstm
          - peephole_lstm
          type: string
          description: |-
            * `convolutional_lstm` - convolutional_lstm
            * `peephole_lstm` - peephole_lstm
          x-spec-enum-id: 461b6190ec067140
        networks:
          type: integer
        layers:
          type: integer
        units:
          type: integer
        updates:
          type: integer
        batch:
          type: integer
        crop:
          type: integer
        learning_rate:
          type: number
          format: double
        input_dropout:
          type: number
          format: double
        dropout:
          type: number
          format: double
        weight_decay:
          type: number
          format: double
        stretch:
          type: number
          format: double
        rotation:
          type: number
          format: double
        gain:
          type: number
          format: double
        offset:
          type: number
          format: double
        switch_cost:
          type: number
          format: double
        surprise_cost:
          type: number
          format: double
        idle_cost:
          type: number
          format: double
      required:
      - architecture
      - batch
      - crop
      - dropout
      - gain
      - idle_cost
      - input_dropout
      - layers
      - learning_rate
      - networks
      - offset
      - rotation
      - stretch
      - surprise_cost
      - switch_cost
      - units
      - updates
      - weight_decay
    Recognition:
      type: object
      properties:
        tracks:
          type: array
          items:
            $ref: '#/components/schemas/TrackRecognition'
        notice:
          type: string
          nullable: true
      required:
      - notice
      - tracks
    Recording:
      type: object
      description: Takes the annotations of RecordingViewSet's queryset.
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        stream:
          type: string
          maxLength: 100
        part:
          type: integer
          minimum: 0
        offset:
          type: number
          format: double
          minimum: -604800
          nullable: true
          description: Case time = recording time + offset. Null places it again.
        filename:
          type: string
          nullable: true
          readOnly: true
        status:
          enum:
          - processing
          - ready
          - needs_mapping
          - failed
          type: string
          description: |-
            * `processing` - processing
            * `ready` - ready
            * `needs_mapping` - needs_mapping
            * `failed` - failed
          x-spec-enum-id: ddfc582db4fb43fa
          readOnly: true
        message:
          type: string
          readOnly: true
        layout:
          allOf:
          - $ref: '#/components/schemas/Layout'
          readOnly: true
          nullable: true
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LeftOut'
          readOnly: true
          description: In the recording's own time.
        playback_url:
          type: string
          nullable: true
          readOnly: true
        original_url:
          type: string
          nullable: true
          readOnly: true
        needs_clearing:
          type: boolean
          readOnly: true
        marks:
          type: array
          items:
            $ref: '#/components/schemas/Mark'
          readOnly: true
          description: What is private in a video.
        camera_name:
          type: string
          readOnly: true
          nullable: true
        fps:
          type: number
          format: double
          minimum: 0.1
          nullable: true
          description: Of detections.
        created_at:
          type: string
          format: date-time
          readOnly: true
        case:
          type: string
          format: uuid
          readOnly: true
        kind:
          enum:
          - video
          - kinematics
          - room_video
          - room_detections
          type: string
          description: |-
            * `video` - Video
            * `kinematics` - Kinematics
            * `room_video` - Video
            * `room_detections` - Detections
          x-spec-enum-id: ec26843d26f70a45
          readOnly: true
        camera:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        duration:
          type: number
          format: double
          readOnly: true
          nullable: true
        size:
          type: integer
          readOnly: true
        sha256:
          type: string
          readOnly: true
        partial:
          type: boolean
          readOnly: true
          description: The file is cut off; what could be decoded is kept.
        job:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        is_blanking:
          type: boolean
          readOnly: true
          description: Its marks are saved, and not yet blanked.
      required:
      - camera
      - camera_name
      - case
      - created_at
      - duration
      - filename
      - fps
      - id
      - is_blanking
      - job
      - kind
      - layout
      - left_out
      - marks
      - message
      - needs_clearing
      - offset
      - original_url
      - part
      - partial
      - playback_url
      - sha256
      - size
      - status
      - stream
    RecordingRequest:
      type: object
      description: Takes the annotations of RecordingViewSet's queryset.
      properties:
        stream:
          type: string
          minLength: 1
          maxLength: 100
        part:
          type: integer
          maximum: 9999
          minimum: 0
        offset:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
          nullable: true
          description: Case time = recording time + offset. Null places it again.
        fps:
          type: number
          format: double
          maximum: 1000
          minimum: 0.1
          nullable: true
          description: Of detections.
      required:
      - offset
      - part
      - stream
    RecoveryCodes:
      type: object
      properties:
        recovery_codes:
          type: array
          items:
            type: string
          description: Shown this once.
      required:
      - recovery_codes
    Rectangle:
      type: object
      description: Its edges are shares of the picture as it is played, from the top
        left.
      properties:
        left:
          type: number
          format: double
          minimum: 0
        top:
          type: number
          format: double
          minimum: 0
        right:
          type: number
          format: double
          minimum: 0
        bottom:
          type: number
          format: double
          minimum: 0
      required:
      - bottom
      - left
      - right
      - top
    RectangleRequest:
      type: object
      description: Its edges are shares of the picture as it is played, from the top
        left.
      properties:
        left:
          type: number
          format: double
          maximum: 1
          minimum: 0
        top:
          type: number
          format: double
          maximum: 1
          minimum: 0
        right:
          type: number
          format: double
          maximum: 1
          minimum: 0
        bottom:
          type: number
          format: double
          maximum: 1
          minimum: 0
      required:
      - bottom
      - left
      - right
      - top
    ReferenceExample:
      type: object
      properties:
        case:
          type: string
          format: uuid
        title:
          type: string
        date:
          type: string
          format: date
        person:
          type: string
          format: uuid
        person_name:
          type: string
        dominant_hand:
          type: string
        seconds:
          type: number
          format: double
        has_video:
          type: boolean
        has_motion:
          type: boolean
      required:
      - case
      - date
      - dominant_hand
      - has_motion
      - has_video
      - person
      - person_name
      - seconds
      - title
    Report:
      type: object
      properties:
        people:
          type: array
          items:
            $ref: '#/components/schemas/Operator'
        person:
          allOf:
          - $ref: '#/components/schemas/Operator'
          nullable: true
        seconds:
          type: number
          format: double
          nullable: true
        advice:
          allOf:
          - $ref: '#/components/schemas/Advice'
          nullable: true
        steps:
          type: array
          items:
            $ref: '#/components/schemas/StepFigures'
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/CaseRating'
        hidden_ratings:
          type: integer
        notice:
          type: string
          nullable: true
      required:
      - advice
      - hidden_ratings
      - notice
      - people
      - person
      - ratings
      - seconds
      - steps
    ResetRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: A user name or an email address.
          maxLength: 254
      required:
      - name
    RevealRequest:
      type: object
      properties:
        assessments:
          type: array
          items:
            type: string
            format: uuid
        everything:
          type: boolean
          default: false
          description: All but those in your inbox or your drafts.
    ReviewRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        assessment:
          $ref: '#/components/schemas/AssessmentSubject'
        asked_by:
          type: string
          format: uuid
        asked_by_name:
          type: string
        message:
          type: string
          maxLength: 2000
        for_anyone:
          type: boolean
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
        status:
          enum:
          - waiting
          - rated
          - declined
          type: string
          description: |-
            * `waiting` - waiting
            * `rated` - rated
            * `declined` - declined
          x-spec-enum-id: 1ef97edfaa957e22
          readOnly: true
        waits_for_you:
          type: boolean
        can_withdraw:
          type: boolean
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - asked_by
      - asked_by_name
      - assessment
      - can_withdraw
      - created_at
      - for_anyone
      - id
      - invitations
      - message
      - status
      - waits_for_you
    Reviewer:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        person:
          type: string
          format: uuid
        name:
          type: string
      required:
      - id
      - name
      - person
    Revision:
      type: object
      properties:
        number:
          type: integer
        created_at:
          type: string
          format: date-time
        author_name:
          type: string
          nullable: true
        action:
          enum:
          - edit
          - copy
          - restore
          - approve
          - move
          - merge
          type: string
          description: |-
            * `edit` - Edit
            * `copy` - Copy
            * `restore` - Restore
            * `approve` - Approve
            * `move` - Move
            * `merge` - Merge
          x-spec-enum-id: 8902bbb7aa4edd4f
        note:
          type: string
          description: The source of the timeline that was copied, or the revision
            restored.
        count:
          type: integer
          description: How many revisions it stands for.
        start:
          type: number
          format: double
          nullable: true
          description: With `end`, the stretch changed.
        end:
          type: number
          format: double
          nullable: true
      required:
      - action
      - author_name
      - count
      - created_at
      - end
      - note
      - number
      - start
    RevisionNumberRequest:
      type: object
      properties:
        revision:
          type: integer
          maximum: 2147483647
          minimum: 0
      required:
      - revision
    Room:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        width:
          type: number
          format: double
          minimum: 1
        length:
          type: number
          format: double
          minimum: 1
        origin_x:
          type: number
          format: double
          minimum: -1000
          description: Of the plan's left edge.
        origin_y:
          type: number
          format: double
          minimum: -1000
          description: Of its bottom edge.
        zones:
          type: array
          items:
            $ref: '#/components/schemas/Zone'
          maxItems: 40
        plan_url:
          type: string
          nullable: true
          readOnly: true
        cameras:
          type: array
          items:
            $ref: '#/components/schemas/RoomCamera'
          readOnly: true
      required:
      - cameras
      - id
      - length
      - name
      - origin_x
      - origin_y
      - plan_url
      - width
      - zones
    RoomCamera:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        calibrated:
          type: boolean
          readOnly: true
      required:
      - calibrated
      - id
      - name
    RoomCameraRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
      required:
      - id
      - name
    RoomFigures:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        covered:
          type: array
          items:
            $ref: '#/components/schemas/RoomSpan'
        people:
          type: array
          items:
            $ref: '#/components/schemas/StaffMember'
        headcount:
          type: array
          items:
            $ref: '#/components/schemas/Headcount'
        peak_headcount:
          type: integer
        mean_headcount:
          type: number
          format: double
        passages:
          type: array
          items:
            $ref: '#/components/schemas/Passage'
        doors:
          type: array
          items:
            $ref: '#/components/schemas/DoorCount'
        hours:
          type: array
          items:
            $ref: '#/components/schemas/Period'
        phases:
          type: array
          items:
            $ref: '#/components/schemas/Period'
        zones:
          type: array
          items:
            $ref: '#/components/schemas/ZoneUse'
        notices:
          type: array
          items:
            type: string
      required:
      - covered
      - doors
      - end
      - headcount
      - hours
      - mean_headcount
      - notices
      - passages
      - peak_headcount
      - people
      - phases
      - start
      - zones
    RoomPlan:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        width:
          type: number
          format: double
        length:
          type: number
          format: double
        origin_x:
          type: number
          format: double
        origin_y:
          type: number
          format: double
        zones:
          type: array
          items:
            $ref: '#/components/schemas/PlanZone'
        plan_url:
          type: string
          nullable: true
      required:
      - id
      - length
      - name
      - origin_x
      - origin_y
      - plan_url
      - width
      - zones
    RoomRecording:
      type: object
      properties:
        id:
          type: string
          format: uuid
        camera:
          type: string
          format: uuid
        camera_name:
          type: string
        kind:
          enum:
          - room_video
          - room_detections
          type: string
          description: |-
            * `room_video` - room_video
            * `room_detections` - room_detections
          x-spec-enum-id: 93e52d19d56d9c7b
        part:
          type: integer
        offset:
          type: number
          format: double
        duration:
          type: number
          format: double
          nullable: true
        status:
          enum:
          - processing
          - ready
          - failed
          type: string
          description: |-
            * `processing` - processing
            * `ready` - ready
            * `failed` - failed
          x-spec-enum-id: 127f3f368516e84f
        message:
          type: string
        playback_url:
          type: string
          nullable: true
      required:
      - camera
      - camera_name
      - duration
      - id
      - kind
      - message
      - offset
      - part
      - playback_url
      - status
    RoomRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        width:
          type: number
          format: double
          maximum: 200
          minimum: 1
        length:
          type: number
          format: double
          maximum: 200
          minimum: 1
        origin_x:
          type: number
          format: double
          maximum: 1000
          minimum: -1000
          description: Of the plan's left edge.
        origin_y:
          type: number
          format: double
          maximum: 1000
          minimum: -1000
          description: Of its bottom edge.
        zones:
          type: array
          items:
            $ref: '#/components/schemas/ZoneRequest'
          maxItems: 40
      required:
      - length
      - name
      - width
    RoomSpan:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
      required:
      - end
      - start
    RotationRequest:
      type: object
      properties:
        overlap:
          type: boolean
          default: true
          description: The old secret also signs for 24 hours.
    Rubric:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 100
        standard:
          type: string
          readOnly: true
          description: The published rubric that it began as.
        retired:
          type: boolean
          description: It keeps its ratings, and is offered for no new ones.
        version:
          type: integer
          readOnly: true
        credit:
          type: string
          maxLength: 300
        items:
          type: array
          items:
            $ref: '#/components/schemas/RubricItem'
          maxItems: 50
      required:
      - credit
      - id
      - items
      - name
      - retired
      - standard
      - version
    RubricItem:
      type: object
      properties:
        name:
          type: string
          maxLength: 200
        low:
          type: integer
          minimum: 0
          default: 1
        high:
          type: integer
          minimum: 1
          default: 5
        anchors:
          type: array
          items:
            $ref: '#/components/schemas/Anchor'
          maxItems: 11
      required:
      - anchors
      - high
      - low
      - name
    RubricItemRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        low:
          type: integer
          maximum: 100
          minimum: 0
          default: 1
        high:
          type: integer
          maximum: 100
          minimum: 1
          default: 5
        anchors:
          type: array
          items:
            $ref: '#/components/schemas/AnchorRequest'
          maxItems: 11
      required:
      - name
    RubricRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        retired:
          type: boolean
          description: It keeps its ratings, and is offered for no new ones.
        credit:
          type: string
          maxLength: 300
        items:
          type: array
          items:
            $ref: '#/components/schemas/RubricItemRequest'
          maxItems: 50
      required:
      - items
      - name
    RubricVersion:
      type: object
      properties:
        rubric:
          type: string
          format: uuid
        name:
          type: string
        number:
          type: integer
          minimum: 0
        credit:
          type: string
          maxLength: 300
        items:
          type: array
          items:
            $ref: '#/components/schemas/RubricItem'
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - credit
      - items
      - name
      - number
      - rubric
    Sampling:
      type: object
      properties:
        rate:
          type: number
          format: double
        width:
          type: integer
        height:
          type: integer
        flow:
          enum:
          - dis
          - farneback
          type: string
          description: |-
            * `dis` - dis
            * `farneback` - farneback
          x-spec-enum-id: 7bef0a7bcdf3c052
        flow_width:
          type: integer
        flow_height:
          type: integer
      required:
      - flow
      - flow_height
      - flow_width
      - height
      - rate
      - width
    Score:
      type: object
      properties:
        order:
          type: integer
        rmse:
          type: number
          format: double
          nullable: true
        improvement_pct:
          type: number
          format: double
          nullable: true
        repaired:
          type: boolean
        problem:
          type: string
          nullable: true
      required:
      - improvement_pct
      - order
      - problem
      - repaired
      - rmse
    ScoreSeries:
      type: object
      properties:
        name:
          type: string
        unit:
          type: string
        values:
          type: array
          items:
            type: number
            format: double
            nullable: true
        trend:
          enum:
          - better
          - worse
          - unclear
          - too few
          type: string
          description: |-
            * `better` - better
            * `worse` - worse
            * `unclear` - unclear
            * `too few` - too few
          x-spec-enum-id: 5ddb1d81b7e14baf
        text:
          type: string
        basis:
          type: string
      required:
      - basis
      - name
      - text
      - trend
      - unit
      - values
    ScoredCase:
      type: object
      properties:
        id:
          type: string
          format: uuid
        title:
          type: string
        people:
          type: array
          items:
            type: string
        duration:
          type: number
          format: double
        accuracy:
          type: number
          format: double
        edit_score:
          type: number
          format: double
        refusal:
          type: string
      required:
      - accuracy
      - duration
      - edit_score
      - id
      - people
      - refusal
      - title
    Scores:
      type: object
      properties:
        accuracy:
          type: number
          format: double
        macro_f1:
          type: number
          format: double
        edit_score:
          type: number
          format: double
        edit_distance:
          type: number
          format: double
        f1_at_10:
          type: number
          format: double
        f1_at_25:
          type: number
          format: double
        f1_at_50:
          type: number
          format: double
        labels:
          type: array
          items:
            type: string
        confusion:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
        accuracy_by_performer:
          type: object
          additionalProperties:
            type: number
            format: double
        cases:
          type: integer
        performers:
          type: integer
      required:
      - accuracy
      - accuracy_by_performer
      - cases
      - confusion
      - edit_distance
      - edit_score
      - f1_at_10
      - f1_at_25
      - f1_at_50
      - labels
      - macro_f1
      - performers
    SecondFactor:
      type: object
      properties:
        is_on:
          type: boolean
        is_required:
          type: boolean
        recovery_codes_left:
          type: integer
      required:
      - is_on
      - is_required
      - recovery_codes_left
    Segment:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        label:
          type: string
        confidence:
          type: number
          format: double
          nullable: true
      required:
      - confidence
      - end
      - label
      - start
    ServiceAccount:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        username:
          type: string
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        is_active:
          type: boolean
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - id
      - is_active
      - role
      - username
    ServiceAccountRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        is_active:
          type: boolean
      required:
      - role
      - username
    Session:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        username:
          type: string
          pattern: ^[\w.@+-]+$
          maxLength: 150
        role:
          enum:
          - admin
          - faculty
          - trainee
          type: string
          description: |-
            * `admin` - Admin
            * `faculty` - Faculty
            * `trainee` - Trainee
          x-spec-enum-id: 46e50974501569a5
        is_service:
          type: boolean
        email:
          description: For invitations, lost passwords and requests for review.
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        email_confirmed:
          type: boolean
          description: An admin gave it, or a link sent to it was used.
        uses_password:
          type: boolean
        person:
          $ref: '#/components/schemas/Person'
        organization:
          $ref: '#/components/schemas/Organization'
        sends_mail:
          type: boolean
          readOnly: true
          description: Whether this site is set up to.
        idle_seconds:
          type: integer
          readOnly: true
          description: After this long without activity, a session ends.
      required:
      - email
      - email_confirmed
      - id
      - idle_seconds
      - is_service
      - organization
      - person
      - role
      - sends_mail
      - username
      - uses_password
    SessionComparison:
      type: object
      properties:
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/SteadinessSession'
        text:
          type: string
      required:
      - sessions
      - text
    Showing:
      type: object
      properties:
        case:
          type: string
          format: uuid
        person:
          type: string
          format: uuid
        person_name:
          type: string
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        complete:
          type: boolean
        number:
          type: integer
        count:
          type: integer
        previous:
          type: number
          format: double
          nullable: true
        next:
          type: number
          format: double
          nullable: true
        steps:
          type: array
          items:
            $ref: '#/components/schemas/FinerStep'
        clips:
          type: array
          items:
            $ref: '#/components/schemas/FootagePart'
        withheld:
          type: boolean
      required:
      - case
      - clips
      - complete
      - count
      - end
      - next
      - number
      - person
      - person_name
      - previous
      - start
      - steps
      - withheld
    ShownCase:
      type: object
      properties:
        rank:
          type: string
        case:
          $ref: '#/components/schemas/ScoredCase'
        truth:
          $ref: '#/components/schemas/Strip'
        predicted:
          $ref: '#/components/schemas/Strip'
      required:
      - case
      - predicted
      - rank
      - truth
    ShownEdit:
      type: object
      properties:
        id:
          type: string
          format: uuid
        description:
          type: string
        problem:
          type: string
          nullable: true
      required:
      - description
      - id
      - problem
    SideBySide:
      type: object
      properties:
        notice:
          type: string
          nullable: true
        track:
          type: string
          format: uuid
          nullable: true
        noun:
          type: string
        labels:
          type: array
          items:
            type: string
        label:
          type: string
          nullable: true
        examples:
          type: array
          items:
            $ref: '#/components/schemas/ReferenceExample'
        finer_track:
          type: string
          format: uuid
          nullable: true
        pair:
          allOf:
          - $ref: '#/components/schemas/ComparedPair'
          nullable: true
      required:
      - examples
      - finer_track
      - label
      - labels
      - notice
      - noun
      - pair
      - track
    SignInRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 500
      required:
      - password
      - username
    Signals:
      type: object
      properties:
        hands:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/HandSignals'
      required:
      - hands
    Span:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
      required:
      - end
      - start
    StaffBoxes:
      type: object
      properties:
        cameras:
          type: array
          items:
            $ref: '#/components/schemas/CameraBoxes'
      required:
      - cameras
    StaffMember:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        role:
          type: string
        visits:
          type: array
          items:
            $ref: '#/components/schemas/RoomSpan'
        seconds:
          type: number
          format: double
        distance:
          type: number
          format: double
        zone_seconds:
          type: array
          items:
            type: number
            format: double
      required:
      - distance
      - id
      - name
      - role
      - seconds
      - visits
      - zone_seconds
    StartAgainRequest:
      type: object
      properties:
        timeline:
          type: string
          format: uuid
          nullable: true
          description: Null starts from nothing.
      required:
      - timeline
    Steadiness:
      type: object
      properties:
        seconds:
          type: number
          format: double
        moving:
          type: boolean
        rms:
          type: number
          format: double
          nullable: true
        axis_rms:
          allOf:
          - $ref: '#/components/schemas/Axes'
          nullable: true
        band_rms:
          type: number
          format: double
        axis_band_rms:
          $ref: '#/components/schemas/Axes'
        peak_hz:
          type: number
          format: double
          nullable: true
        spectrum:
          $ref: '#/components/schemas/Curve'
        band_over_time:
          $ref: '#/components/schemas/Curve'
      required:
      - axis_band_rms
      - axis_rms
      - band_over_time
      - band_rms
      - moving
      - peak_hz
      - rms
      - seconds
      - spectrum
    SteadinessComparisons:
      type: object
      properties:
        reference:
          allOf:
          - $ref: '#/components/schemas/SteadinessReference'
          nullable: true
        no_reference:
          type: string
          nullable: true
        earlier:
          $ref: '#/components/schemas/SessionComparison'
        conditions:
          $ref: '#/components/schemas/SessionComparison'
      required:
      - conditions
      - earlier
      - no_reference
      - reference
    SteadinessFigures:
      type: object
      properties:
        steadiness:
          $ref: '#/components/schemas/Steadiness'
        corrected:
          type: boolean
        comparisons:
          allOf:
          - $ref: '#/components/schemas/SteadinessComparisons'
          nullable: true
        other_cases:
          type: array
          items:
            $ref: '#/components/schemas/SteadinessSession'
      required:
      - comparisons
      - corrected
      - other_cases
      - steadiness
    SteadinessReference:
      type: object
      properties:
        cases:
          type: integer
        people:
          type: integer
        same_condition:
          type: boolean
        band_rms:
          $ref: '#/components/schemas/UsualAmplitude'
        rms:
          allOf:
          - $ref: '#/components/schemas/UsualAmplitude'
          nullable: true
        text:
          type: string
        basis:
          type: string
      required:
      - band_rms
      - basis
      - cases
      - people
      - rms
      - same_condition
      - text
    SteadinessSession:
      type: object
      properties:
        case:
          type: string
          format: uuid
        title:
          type: string
        date:
          type: string
          format: date
        procedure:
          type: string
          format: uuid
          nullable: true
        stream:
          type: string
        side:
          enum:
          - left
          - right
          - single
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
        condition:
          type: string
        moving:
          type: boolean
        rms:
          type: number
          format: double
          nullable: true
        band_rms:
          type: number
          format: double
      required:
      - band_rms
      - case
      - condition
      - date
      - moving
      - procedure
      - rms
      - side
      - stream
      - title
    Step:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        colour:
          type: string
          nullable: true
        in_total:
          type: boolean
      required:
      - colour
      - id
      - in_total
      - name
    StepFigures:
      type: object
      properties:
        step:
          $ref: '#/components/schemas/Step'
        figures:
          type: array
          items:
            $ref: '#/components/schemas/KeyFigure'
      required:
      - figures
      - step
    StreamRecipe:
      type: object
      properties:
        along_time:
          type: boolean
        width_factor:
          type: number
          format: double
        depth_factor:
          type: number
          format: double
        bottleneck_factor:
          type: number
          format: double
        height:
          type: integer
        width:
          type: integer
        clip:
          type: integer
        batch:
          type: integer
        epochs:
          type: integer
        learning_rate:
          type: number
          format: double
        weight_decay:
          type: number
          format: double
      required:
      - along_time
      - batch
      - bottleneck_factor
      - clip
      - depth_factor
      - epochs
      - height
      - learning_rate
      - weight_decay
      - width
      - width_factor
    StreamVideo:
      type: object
      properties:
        stream:
          type: string
        is_main:
          type: boolean
        state:
          enum:
          - ready
          - waiting
          - stopped
          type: string
          description: |-
            * `ready` - ready
            * `waiting` - waiting
            * `stopped` - stopped
          x-spec-enum-id: 795687f862deb003
        progress:
          type: number
          format: double
          nullable: true
        message:
          type: string
          nullable: true
        summary:
          allOf:
          - $ref: '#/components/schemas/VideoSummary'
          nullable: true
        version:
          type: string
        aspect:
          type: number
          format: double
          nullable: true
        can_watch:
          type: boolean
        detector:
          type: string
          format: uuid
          nullable: true
        tools_message:
          type: string
          nullable: true
      required:
      - aspect
      - can_watch
      - detector
      - is_main
      - message
      - progress
      - state
      - stream
      - summary
      - tools_message
      - version
    StretchRequest:
      type: object
      properties:
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
      required:
      - end
      - start
    Strip:
      type: object
      properties:
        start:
          type: array
          items:
            type: number
            format: double
        end:
          type: array
          items:
            type: number
            format: double
        label:
          type: array
          items:
            type: string
            format: uuid
      required:
      - end
      - label
      - start
    StrokeRequest:
      type: object
      properties:
        start:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        end:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
        was:
          type: string
          format: uuid
          nullable: true
          description: The label that you saw there. Null is no activity.
        label:
          type: string
          format: uuid
          nullable: true
        confidence:
          type: number
          format: double
          maximum: 1
          minimum: 0
          nullable: true
          description: For undoing.
      required:
      - end
      - label
      - start
      - was
    TemplateLabel:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
      required:
      - description
      - name
    TemplateTrack:
      type: object
      properties:
        name:
          type: string
        kind:
          enum:
          - maneuver
          - phase
          - gesture
          - other
          type: string
          description: |-
            * `maneuver` - Maneuver
            * `phase` - Phase
            * `gesture` - Gesture
            * `other` - Other
          x-spec-enum-id: af08553dbb08286d
        labels:
          type: array
          items:
            $ref: '#/components/schemas/TemplateLabel'
      required:
      - kind
      - labels
      - name
    TimeLoss:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        reference_seconds:
          type: number
          format: double
      required:
      - end
      - reference_seconds
      - start
    Timeline:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
        track_name:
          type: string
          readOnly: true
        approved:
          type: boolean
          default: false
        segments:
          type: array
          items:
            $ref: '#/components/schemas/TimelineSegment'
        created_at:
          type: string
          format: date-time
          readOnly: true
        source:
          enum:
          - model
          - person
          - import
          - derived
          type: string
          description: |-
            * `model` - Model
            * `person` - Person
            * `import` - Import
            * `derived` - Derived
          x-spec-enum-id: 96d4cfb450bf7101
          readOnly: true
        source_name:
          type: string
          readOnly: true
        model_version:
          type: string
          format: uuid
          readOnly: true
          nullable: true
          description: The model that made it. Its card has the options.
        is_current:
          type: boolean
          readOnly: true
      required:
      - approved
      - case
      - created_at
      - id
      - is_current
      - model_version
      - segments
      - source
      - source_name
      - track
      - track_name
    TimelineAgreement:
      type: object
      properties:
        duration:
          type: number
          format: double
        agreed_share:
          type: number
          format: double
          nullable: true
          description: Of the time, from 0 to 1.
        kappa:
          type: number
          format: double
          nullable: true
          description: Cohen's. Null if both have one label throughout.
        labels:
          type: array
          items:
            $ref: '#/components/schemas/LabelAgreement'
        differences:
          type: array
          items:
            $ref: '#/components/schemas/TimelineDifference'
          description: The longest first.
      required:
      - agreed_share
      - differences
      - duration
      - kappa
      - labels
    TimelineDifference:
      type: object
      properties:
        start:
          type: number
          format: double
        end:
          type: number
          format: double
        first:
          type: string
          nullable: true
        second:
          type: string
          nullable: true
      required:
      - end
      - first
      - second
      - start
    TimelineDraft:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
        revision:
          type: integer
          readOnly: true
          description: The number of its latest revision.
        has_changes:
          type: boolean
          readOnly: true
          description: Whether it holds work that is not approved yet.
      required:
      - case
      - has_changes
      - id
      - revision
      - track
    TimelineDraftRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
      required:
      - case
      - track
    TimelineRequest:
      type: object
      properties:
        case:
          type: string
          format: uuid
        track:
          type: string
          format: uuid
        approved:
          type: boolean
          default: false
        segments:
          type: array
          items:
            $ref: '#/components/schemas/TimelineSegmentRequest'
      required:
      - case
      - segments
      - track
    TimelineSegment:
      type: object
      properties:
        start:
          type: number
          format: double
          minimum: 0
        end:
          type: number
          format: double
          minimum: 0
        label:
          type: string
          maxLength: 100
        confidence:
          type: number
          format: double
          readOnly: true
          nullable: true
          description: From 0 to 1, from a model.
      required:
      - confidence
      - end
      - label
      - start
    TimelineSegmentRequest:
      type: object
      properties:
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        label:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - end
      - label
      - start
    Token:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 200
        member:
          type: string
          format: uuid
          description: A service account. Without it, you.
        read_only:
          type: boolean
          description: It may only GET, HEAD and OPTIONS.
        created_at:
          type: string
          format: date-time
          readOnly: true
        expires_at:
          type: string
          format: date-time
          readOnly: true
        last_used_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: To within five minutes.
      required:
      - created_at
      - expires_at
      - id
      - last_used_at
      - member
      - name
      - read_only
    TokenRequest:
      type: object
      properties:
        name:
          type: string
          maxLength: 200
        member:
          type: string
          format: uuid
          description: A service account. Without it, you.
        read_only:
          type: boolean
          description: It may only GET, HEAD and OPTIONS.
        days:
          type: integer
          maximum: 730
          minimum: 1
          writeOnly: true
          default: 90
    ToolUse:
      type: object
      properties:
        label:
          type: string
        side:
          enum:
          - left
          - right
          - null
          type: string
          description: |-
            * `left` - left
            * `right` - right
          x-spec-enum-id: 72912ca493034de1
          nullable: true
        spans:
          type: array
          items:
            $ref: '#/components/schemas/Span'
        seconds_in_view:
          type: number
          format: double
        travel_widths:
          type: number
          format: double
        heat:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
      required:
      - heat
      - label
      - seconds_in_view
      - side
      - spans
      - travel_widths
    Track:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          maxLength: 100
        kind:
          enum:
          - maneuver
          - phase
          - gesture
          - other
          type: string
          description: |-
            * `maneuver` - Maneuver
            * `phase` - Phase
            * `gesture` - Gesture
            * `other` - Other
          x-spec-enum-id: af08553dbb08286d
        labels:
          type: array
          items:
            $ref: '#/components/schemas/Label'
      required:
      - id
      - kind
      - labels
      - name
    TrackEditRequest:
      type: object
      properties:
        version:
          type: string
          minLength: 1
          description: As the case's room gave it. A stale one gets a 409.
          maxLength: 64
        kind:
          enum:
          - merge
          - split
          - name
          type: string
          description: |-
            * `merge` - merge
            * `split` - split
            * `name` - name
          x-spec-enum-id: e943b5f900c510d1
        people:
          type: array
          items:
            type: integer
            maximum: 1000000000
            minimum: 1
          maxItems: 30
          minItems: 1
        time:
          type: number
          format: double
          maximum: 604800
          minimum: -604800
          description: 'Of a split: from here on it is someone else.'
        role:
          type: string
          description: Of a name. An empty one takes it back.
          maxLength: 60
      required:
      - kind
      - people
      - version
    TrackRecognition:
      type: object
      properties:
        track:
          type: string
          format: uuid
        track_name:
          type: string
        state:
          enum:
          - ready
          - waiting
          - no_model
          - no_kinematics
          - no_video
          - unsuitable
          - stopped
          type: string
          description: |-
            * `ready` - ready
            * `waiting` - waiting
            * `no_model` - no_model
            * `no_kinematics` - no_kinematics
            * `no_video` - no_video
            * `unsuitable` - unsuitable
            * `stopped` - stopped
          x-spec-enum-id: 866690d0777a7408
        message:
          type: string
          nullable: true
        model_version:
          type: string
          format: uuid
          nullable: true
      required:
      - message
      - model_version
      - state
      - track
      - track_name
    TrackRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 100
        kind:
          enum:
          - maneuver
          - phase
          - gesture
          - other
          type: string
          description: |-
            * `maneuver` - Maneuver
            * `phase` - Phase
            * `gesture` - Gesture
            * `other` - Other
          x-spec-enum-id: af08553dbb08286d
        labels:
          type: array
          items:
            $ref: '#/components/schemas/LabelRequest'
      required:
      - name
    Trail:
      type: object
      properties:
        person:
          type: integer
        time:
          type: array
          items:
            type: number
            format: double
        x:
          type: array
          items:
            type: number
            format: double
        y:
          type: array
          items:
            type: number
            format: double
      required:
      - person
      - time
      - x
      - y
    Trails:
      type: object
      properties:
        step:
          type: number
          format: double
        trails:
          type: array
          items:
            $ref: '#/components/schemas/Trail'
      required:
      - step
      - trails
    TrainingRequest:
      type: object
      properties:
        track:
          type: string
          format: uuid
        source:
          enum:
          - video
          - kinematics
          type: string
          x-spec-enum-id: acce39980a86145f
          description: |-
            By default, kinematics if any labelled case has them.

            * `video` - Video
            * `kinematics` - Kinematics
        online:
          type: boolean
          description: A model for streams, beside those that label cases.
        minutes:
          type: number
          format: double
          maximum: 600
          minimum: 0.01
          description: A time budget.
      required:
      - track
    TremorCandidate:
      type: object
      properties:
        case:
          type: string
          format: uuid
        title:
          type: string
        date:
          type: string
          format: date
        people:
          type: array
          items:
            type: string
        condition:
          type: string
        moving:
          type: boolean
      required:
      - case
      - condition
      - date
      - moving
      - people
      - title
    TremorCandidates:
      type: object
      properties:
        cases:
          type: array
          items:
            $ref: '#/components/schemas/TremorCandidate'
      required:
      - cases
    TremorFit:
      type: object
      description: The four predictors of one instrument's tremor. It is deleted when
        its recordings or operators change.
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        case:
          type: string
          format: uuid
          readOnly: true
        person:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        stream:
          type: string
          readOnly: true
        side:
          enum:
          - left
          - right
          - single
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
          readOnly: true
        start:
          type: number
          format: double
          readOnly: true
          nullable: true
        end:
          type: number
          format: double
          readOnly: true
          nullable: true
        second:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        order:
          type: integer
          readOnly: true
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          description: |-
            * `queued` - Queued
            * `running` - Running
            * `succeeded` - Succeeded
            * `failed` - Failed
            * `cancelled` - Cancelled
          x-spec-enum-id: 39844f2ee0454cf1
          readOnly: true
        progress:
          type: number
          format: double
          readOnly: true
        error:
          type: string
          readOnly: true
        result:
          allOf:
          - $ref: '#/components/schemas/Modelling'
          readOnly: true
          nullable: true
      required:
      - case
      - end
      - error
      - id
      - order
      - person
      - progress
      - result
      - second
      - side
      - start
      - status
      - stream
    TremorFitQuestionRequest:
      type: object
      properties:
        stream:
          type: string
          minLength: 1
          maxLength: 100
        side:
          enum:
          - left
          - right
          - single
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
        person:
          type: string
          format: uuid
        start:
          type: number
          format: double
          maximum: 604800
          minimum: 0
          description: With `end`, a range to measure in place of the whole case.
        end:
          type: number
          format: double
          maximum: 604800
          minimum: 0
        case:
          type: string
          format: uuid
        second:
          type: string
          format: uuid
          nullable: true
          description: A case of the same person to score on. Without one, the second
            half is used.
        order:
          type: integer
          maximum: 40
          minimum: 1
          default: 6
      required:
      - case
    TremorGroup:
      type: object
      description: The average of the models of a group of cases.
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          readOnly: true
        procedure:
          type: string
          format: uuid
          readOnly: true
        stream:
          type: string
          readOnly: true
        order:
          type: integer
          readOnly: true
        cases:
          type: array
          items:
            type: string
            format: uuid
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        job:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        status:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
          description: |-
            * `queued` - Queued
            * `running` - Running
            * `succeeded` - Succeeded
            * `failed` - Failed
            * `cancelled` - Cancelled
          x-spec-enum-id: 39844f2ee0454cf1
          readOnly: true
        progress:
          type: number
          format: double
          readOnly: true
        error:
          type: string
          readOnly: true
        out_of_date:
          type: boolean
          readOnly: true
          description: Its cases have changed. Rerun its job to follow them.
        result:
          allOf:
          - $ref: '#/components/schemas/GeneralisedTremor'
          readOnly: true
          nullable: true
      required:
      - cases
      - created_at
      - error
      - id
      - job
      - name
      - order
      - out_of_date
      - procedure
      - progress
      - result
      - status
      - stream
    TremorGroupQuestionRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        cases:
          type: array
          items:
            type: string
            format: uuid
          maxItems: 200
          minItems: 2
        stream:
          type: string
          minLength: 1
          description: Needed where the cases have several.
          maxLength: 100
        order:
          type: integer
          maximum: 40
          minimum: 1
          default: 6
      required:
      - cases
      - name
    TremorModel:
      type: object
      properties:
        x:
          $ref: '#/components/schemas/Arma'
        y:
          $ref: '#/components/schemas/Arma'
        z:
          $ref: '#/components/schemas/Arma'
        rate:
          type: number
          format: double
        format:
          type: integer
      required:
      - format
      - rate
      - x
      - y
      - z
    TremorSource:
      type: object
      properties:
        person:
          type: string
          format: uuid
          nullable: true
        person_name:
          type: string
          nullable: true
        stream:
          type: string
        side:
          enum:
          - left
          - right
          - single
          type: string
          description: |-
            * `left` - left
            * `right` - right
            * `single` - single
          x-spec-enum-id: af26f74cc06d5d16
      required:
      - person
      - person_name
      - side
      - stream
    UndoRequest:
      type: object
      properties:
        version:
          type: string
          minLength: 1
          description: As the case's room gave it. A stale one gets a 409.
          maxLength: 64
        edit:
          type: string
          format: uuid
          description: By default the last. Or one that has a problem.
      required:
      - version
    UsualAmplitude:
      type: object
      properties:
        low:
          type: number
          format: double
        median:
          type: number
          format: double
        high:
          type: number
          format: double
        verdict:
          enum:
          - steadier
          - similar
          - less steady
          type: string
          description: |-
            * `steadier` - steadier
            * `similar` - similar
            * `less steady` - less steady
          x-spec-enum-id: adc0e570908ed6b2
      required:
      - high
      - low
      - median
      - verdict
    VersionComparison:
      type: object
      properties:
        other:
          type: string
          format: uuid
        other_number:
          type: integer
        verdict:
          enum:
          - better
          - similar
          - worse
          - unknown
          type: string
          description: |-
            * `better` - better
            * `similar` - similar
            * `worse` - worse
            * `unknown` - unknown
          x-spec-enum-id: 72a33209d8a22596
        scores:
          type: array
          items:
            $ref: '#/components/schemas/PairedScore'
        basis:
          type: string
      required:
      - basis
      - other
      - other_number
      - scores
      - verdict
    VideoCard:
      type: object
      properties:
        sampling:
          $ref: '#/components/schemas/Sampling'
        streams:
          $ref: '#/components/schemas/StreamRecipe'
        pretrained:
          type: boolean
        key_frames:
          type: integer
        samples_per_step:
          type: integer
        channels:
          type: object
          additionalProperties:
            type: integer
        kinematics:
          type: array
          items:
            type: string
      required:
      - channels
      - key_frames
      - kinematics
      - pretrained
      - samples_per_step
      - sampling
      - streams
    VideoSummary:
      type: object
      properties:
        duration:
          type: number
          format: double
        key_frames:
          type: array
          items:
            type: number
            format: double
        key_frame_basis:
          enum:
          - tools
          - kinematics
          - image motion
          - image change
          - uniform
          type: string
          description: |-
            * `tools` - tools
            * `kinematics` - kinematics
            * `image motion` - image motion
            * `image change` - image change
            * `uniform` - uniform
          x-spec-enum-id: cbd85be5803f7627
        key_moments:
          type: array
          items:
            $ref: '#/components/schemas/Span'
        activity:
          $ref: '#/components/schemas/Activity'
        signal_loss:
          type: array
          items:
            $ref: '#/components/schemas/Span'
        tools:
          type: array
          items:
            $ref: '#/components/schemas/ToolUse'
          nullable: true
      required:
      - activity
      - duration
      - key_frame_basis
      - key_frames
      - key_moments
      - signal_loss
      - tools
    Warp:
      type: object
      properties:
        own:
          type: array
          items:
            type: number
            format: double
        reference:
          type: array
          items:
            type: number
            format: double
      required:
      - own
      - reference
    WaysIn:
      type: object
      properties:
        step:
          enum:
          - code
          - setup
          - null
          type: string
          x-spec-enum-id: e0a309c7faaa4695
          nullable: true
          description: |-
            Give a code, or set a second factor up.

            * `code` - code
            * `setup` - setup
        passwords:
          type: boolean
        provider:
          type: string
          nullable: true
          description: The OpenID Connect provider's name.
        sends_mail:
          type: boolean
        refusal:
          type: string
          nullable: true
          description: Why the last visit to the provider let nobody in.
      required:
      - passwords
      - provider
      - refusal
      - sends_mail
      - step
    Webhook:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 100
        url:
          type: string
          maxLength: 2000
        events:
          type: array
          items:
            enum:
            - case.created
            - case.updated
            - case.deleted
            - case.finished
            type: string
            description: |-
              * `case.created` - case.created
              * `case.updated` - case.updated
              * `case.deleted` - case.deleted
              * `case.finished` - case.finished
            x-spec-enum-id: 4803255e0e47f73d
          description: By default, all.
          minItems: 1
        is_paused:
          type: boolean
          description: Its events wait until it is resumed.
        waiting:
          type: integer
          readOnly: true
          description: Deliveries that have yet to arrive.
        created_at:
          type: string
          format: date-time
          readOnly: true
        paused_because:
          type: string
          readOnly: true
          description: Empty if a person paused it.
        problem:
          type: string
          readOnly: true
          description: Why its latest try failed, if it did.
        succeeded_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Of its latest delivery that arrived.
        old_secret_until:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Until then, the secret before also signs.
      required:
      - created_at
      - events
      - id
      - is_paused
      - name
      - old_secret_until
      - paused_because
      - problem
      - succeeded_at
      - url
      - waiting
    WebhookRequest:
      type: object
      properties:
        name:
          type: string
          maxLength: 100
        url:
          type: string
          minLength: 1
          maxLength: 2000
        events:
          type: array
          items:
            enum:
            - case.created
            - case.updated
            - case.deleted
            - case.finished
            type: string
            description: |-
              * `case.created` - case.created
              * `case.updated` - case.updated
              * `case.deleted` - case.deleted
              * `case.finished` - case.finished
            x-spec-enum-id: 4803255e0e47f73d
          description: By default, all.
          minItems: 1
        is_paused:
          type: boolean
          description: Its events wait until it is resumed.
      required:
      - url
    WebhookWithSecret:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        name:
          type: string
          maxLength: 100
        url:
          type: string
          maxLength: 2000
        events:
          type: array
          items:
            enum:
            - case.created
            - case.updated
            - case.deleted
            - case.finished
            type: string
            description: |-
              * `case.created` - case.created
              * `case.updated` - case.updated
              * `case.deleted` - case.deleted
              * `case.finished` - case.finished
            x-spec-enum-id: 4803255e0e47f73d
          description: By default, all.
          minItems: 1
        is_paused:
          type: boolean
          description: Its events wait until it is resumed.
        waiting:
          type: integer
          readOnly: true
          description: Deliveries that have yet to arrive.
        created_at:
          type: string
          format: date-time
          readOnly: true
        paused_because:
          type: string
          readOnly: true
          description: Empty if a person paused it.
        problem:
          type: string
          readOnly: true
          description: Why its latest try failed, if it did.
        succeeded_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Of its latest delivery that arrived.
        old_secret_until:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          description: Until then, the secret before also signs.
        secret:
          type: string
          readOnly: true
          description: Shown only this once.
      required:
      - created_at
      - events
      - id
      - is_paused
      - name
      - old_secret_until
      - paused_because
      - problem
      - secret
      - succeeded_at
      - url
      - waiting
    Weights:
      type: object
      properties:
        video:
          type: boolean
        tools:
          type: boolean
        pose:
          type: boolean
        job:
          type: string
          format: uuid
          nullable: true
      required:
      - job
      - pose
      - tools
      - video
    Zone:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        kind:
          enum:
          - sterile
          - door
          - other
          type: string
          description: |-
            * `sterile` - sterile
            * `door` - door
            * `other` - other
          x-spec-enum-id: 087da0a2ceff6bbe
        outline:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
              maximum: 10000
              minimum: -10000
            maxItems: 2
            minItems: 2
          maxItems: 100
          minItems: 3
      required:
      - kind
      - name
      - outline
    ZoneRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        kind:
          enum:
          - sterile
          - door
          - other
          type: string
          description: |-
            * `sterile` - sterile
            * `door` - door
            * `other` - other
          x-spec-enum-id: 087da0a2ceff6bbe
        outline:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
              maximum: 10000
              minimum: -10000
            maxItems: 2
            minItems: 2
          maxItems: 100
          minItems: 3
      required:
      - kind
      - name
      - outline
    ZoneUse:
      type: object
      properties:
        name:
          type: string
        kind:
          enum:
          - sterile
          - door
          - other
          type: string
          description: |-
            * `sterile` - sterile
            * `door` - door
            * `other` - other
          x-spec-enum-id: 087da0a2ceff6bbe
        seconds:
          type: number
          format: double
        entries:
          type: integer
      required:
      - entries
      - kind
      - name
      - seconds
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: maneuvra_session
    token:
      type: http
      scheme: bearer
