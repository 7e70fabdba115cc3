-- The next 10,000 of a :channel's effects with one :status that a log may name, newest first and before the id :before.
-- With :by, `value` is what the payload that was sent has at that path, and a digest's members are among them.
select f.id, f.effect_key, signalbox.delivery_id(f.effect_key) as delivery_id, sent.first_at, sent.last_at, m.digest_id,
       case when :by::text is not null then (
           select case when jsonb_typeof(value) in ('string', 'number') then value #>> '{}' end
           from coalesce(f.data #> signalbox.path_keys(:by),
                         (select payload #> signalbox.path_keys(:by) from signalbox.event_log where id = f.event_id),
                         (select input #> signalbox.path_keys(:by) from signalbox.execution_log where id = f.execution_id)) value)
       end as value,
       case when status = 'ambiguous' then (select max(code) from signalbox.effect_attempts where effect_id = f.id and code >= 400) end as error_code
from (select id from signalbox.channels where name = :channel::text) c
cross join lateral (
    -- As in lists/effects.sql, the row comparisons keep the planner on the index by status and channel.
    select * from signalbox.effect_states
    where status = :status::text and (channel_id, effect_id) > (c.id, 0) and (channel_id, effect_id) < (c.id, :before::bigint)
    order by channel_id desc, effect_id desc offset 0) s
cross join signalbox.sending_period(s.created_at, s.unclear_since, s.sending_at, s.settled_at) sent
cross join lateral (select (select digest_id from signalbox.digest_members where effect_id = s.effect_id) offset 0) m
cross join lateral (select * from signalbox.effect_ledger where id = s.effect_id offset 0) f
where (m.digest_id is null or :by is not null)
  and (:since::timestamptz is null or sent.last_at >= :since) and (:until::timestamptz is null or sent.first_at < :until)
limit 10000
