-- Whether a stored value may be more than some 2 KB of text. It is not read for this.
create or replace function signalbox.is_large(p_value anyelement) returns boolean
language sql stable as $$
    select coalesce(pg_column_size(p_value) > 2000 or pg_column_compression(p_value) is not null, false)
$$;
