-- Authentic deliveries that could not become events.
with slice as (
    select q.*, row_number() over () as ordinal, lead(false, 1, true) over () as is_last,
           (:source::text is null or source = :source)
           and (:since::timestamptz is null or received_at >= :since) and (:until::timestamptz is null or received_at < :until)
           and (:where::jsonpath[] is null or (:where)[5] is null and (
               select signalbox.meets(:where, null, signalbox.body_as_json(body), null) from signalbox.quarantined_deliveries where id = q.id))
           and (:text::text is null or signalbox.has_text(concat_ws(' ', source, reason, headers), :text)) as matches
    from (select id, source, reason, size, received_at, headers, problem_id from signalbox.quarantined_deliveries
          where (:ids::bigint[] is null or id = any(:ids)) and (:delivery::bigint is null or id = :delivery)
            and (:problem::uuid is null or problem_id = :problem) and (:position::bigint is null or id {beyond} :position)
          order by id {order}
          limit :slice::integer) q
)
select id::text as position, '' as tiebreak, matches, ordinal, id, source, reason, size, received_at, problem_id,
       case when :whole::boolean then headers end as headers
from slice
where matches or ordinal = 1 or is_last
limit :limit::integer
