-- The next 10,000 of a :channel's effects with one :status that a log may name, newest first and before the id :before.
-- With :by, `value` is what the payload that was sent has at that path.
select f.id, f.effect_key, signalbox.delivery_id(f.effect_key) as delivery_id, sent.first_at, sent.last_at,
       case when :by::text is not null then (
           select case when jsonb_typeof(value) in ('string', 'number') then value #>> '{}' end
           from coalesce(f.data #> string_to_array(:by, '.'),
                         (select payload #> string_to_array(:by, '.') from signalbox.event_log where id = f.event_id),
                         (select input #> string_to_array(:by, '.') from signalbox.execution_log where id = f.execution_id)) value)
       end as value,
       case when status = 'ambiguous' then (select max(code) from signalbox.effect_attempts where effect_id = f.id and code >= 400) end as error_code
from signalbox.effect_ledger f, signalbox.sending_period(f) sent
where channel_id = (select id from signalbox.channels where name = :channel::text) and channel_id > 0
  -- As in lists/effects.sql, the row comparisons keep the planner on the index by channel and status.
  and (status, id) > (:status::text, 0) and (status, id) < (:status, :before::bigint) and digest_id is null
  and (:since::timestamptz is null or sent.last_at >= :since) and (:until::timestamptz is null or sent.first_at < :until)
order by status desc, id desc
limit 10000
