-- The W3C trace context of what has this metadata and follows from this root. Without a valid traceparent, the root's id is
-- the trace's, and there is no parent. Metadata is anyone's text, and these values go into headers.
create or replace function signalbox.trace_of(p_metadata jsonb, p_root_id uuid)
returns table (trace_id text, parent_id text, parent_flags text, trace_state text)
language sql immutable as $$
    select coalesce(substr(header, 4, 32), replace(p_root_id::text, '-', '')), substr(header, 37, 16), substr(header, 54, 2),
           case when header is not null and length(p_metadata ->> 'tracestate') <= 512 and p_metadata ->> 'tracestate' ~ '^[ -~]+$'
                then p_metadata ->> 'tracestate' end
    from (select case when given ~ '^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-|$)'
                       and given !~ '^(ff|..-0{32}|.{36}0{16}|00.{54})' then given end as header
          from (select p_metadata ->> 'traceparent' as given) metadata offset 0) valid
$$;
